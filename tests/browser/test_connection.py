"""Phones sleep, networks change, tabs multiply and servers die. The game goes on."""

import json
import re

from playwright.sync_api import expect

from tests.support.client import Socket
from tests.support.proxy import proxy_without_upgrade

BAN = """
from accounts.players.sanctions import Terms, impose
terms = Terms(User.objects.create(username="moderator-{player}"), "Cheating", None)
impose(player=Player.objects.get(pk={player}), kind=Sanction.Kind.BAN, terms=terms)
"""


class Network:
    """Stands between a page and its sockets, and loses frames without closing anything."""

    def __init__(self, person):
        self.sockets = 0
        self.dead_sockets = 0
        self.pings_in_flight = 0
        self.moves = []
        self.moves_to_lose = 0
        person.page.route_web_socket("**/ws/**", self._carry)

    def go_silent(self):
        self.dead_sockets = self.sockets

    def _carry(self, page_side):
        self.sockets += 1
        self.page_side = page_side
        number, server_side = self.sockets, page_side.connect_to_server()

        def upward(text):
            kind = json.loads(text)["type"]
            self.pings_in_flight += kind == "ping"
            if kind == "move":
                self.moves.append(text)
            is_lost = kind == "move" and len(self.moves) <= self.moves_to_lose
            if number > self.dead_sockets and not is_lost:
                server_side.send(text)

        def downward(text):
            if number > self.dead_sockets:
                page_side.send(text)
                self.pings_in_flight -= json.loads(text)["type"] == "pong"

        self.pings_in_flight = 0
        page_side.on_message(upward)
        server_side.on_message(downward)


def offers(person):
    return person.find("#refused a:visible")


def test_open_pages_carry_on_after_the_server_is_killed(start_server, visitor):
    server = start_server()
    ann = visitor(server.url).create_room()
    ben = visitor(server.url).join(ann.code)
    ann.press("Start the game")
    opener = ann.until(lambda state: state["phase"] == "bidding")["to_move"]
    first, second = (ann, ben) if opener == 0 else (ben, ann)
    first.bid("pair:9")
    expect(second.find("#call")).to_be_enabled()
    hands = ann.hand, ben.hand

    server.kill()
    expect(first.find("#outage")).to_be_visible()
    second.bid("pair:J")
    expect(second.find("#prompt-turn")).to_have_text("Sending…")
    server.start()

    expect(first.find("#history .bid-words")).to_have_text(["Pair of Nines", "Pair of Jacks"])
    expect(first.find("#outage")).to_be_hidden()
    assert (ann.hand, ben.hand) == hands
    first.call()
    expect(second.find("#bar-detail")).to_contain_text("Round 2")


def test_during_an_outage_a_page_asks_over_http_and_tries_no_handshake(
    start_server, visitor, redis
):
    server = start_server(REDIS_URL=redis.url)
    ann = visitor(server.url, fresh=True).create_room()
    handshakes, unanswered = [], []
    ann.page.on("websocket", lambda socket: handshakes.append(socket.url))
    ann.page.on("requestfailed", lambda request: unanswered.append(request.url))

    server.kill()
    redis.stop()  # So /healthz stays at 503, while games go on.
    ann.wait_until(lambda: unanswered.count(f"{server.url}/up") >= 2, "two requests")
    ann.page.evaluate("dispatchEvent(new Event('online'))")
    ann.wait_until(lambda: unanswered.count(f"{server.url}/up") >= 4, "two more")
    expect(ann.find("#outage-message")).to_have_text("Reconnecting…")
    assert handshakes == []

    server.start()
    expect(ann.find("#outage")).to_be_hidden()
    assert len(handshakes) == 1


def test_a_request_that_is_lost_on_an_old_network_is_soon_made_again(duel, visitor, slow_server):
    ann = visitor(slow_server.url, fresh=True)
    network = Network(ann)
    duel(person=ann)
    never_answered = []
    ann.page.route("**/up", lambda route: never_answered.append(route), times=1)
    sockets = network.sockets

    network.page_side.close()

    ann.wait_until(lambda: network.sockets > sockets, "a new socket")
    assert len(never_answered) == 1
    expect(ann.find("#outage")).to_be_hidden()


def test_a_proxy_that_drops_upgrade_is_named_on_the_page_and_in_the_log(start_server, visitor):
    server = start_server()
    with proxy_without_upgrade(server) as url:
        ann = visitor(url).open()
        ann.press("Create room")
        expect(ann.find("#outage")).to_contain_text("dropping the WebSocket Upgrade header")
        assert "without its Upgrade or Connection header" in server.log
        server.kill()
        expect(ann.find("#outage-message")).to_have_text("Reconnecting…")


def test_an_open_page_can_play_a_turn_again_after_a_backup_is_restored(start_server, visitor):
    server = start_server()
    ann = visitor(server.url).create_room()
    ben = visitor(server.url).join(ann.code)
    ann.press("Start the game")
    opener = (ann, ben)[ann.until(lambda state: state["phase"] == "bidding")["to_move"]]
    backup = server.data_dir / "backup"
    assert server.run("backup", str(backup)).returncode == 0
    opener.bid("pair:9")
    expect(opener.find("#history .bid-words")).to_have_text(["Pair of Nines"])

    server.kill()
    for file in server.data_dir.glob("bspoker.sqlite3*"):
        file.unlink()
    backup.rename(server.data_dir / "bspoker.sqlite3")
    server.start()

    expect(opener.find("#history .bid-words")).to_have_count(0)
    opener.bid("pair:J")
    expect(opener.find("#history .bid-words")).to_have_text(["Pair of Jacks"])


def test_a_phone_that_wakes_with_a_dead_socket_replaces_it_within_two_seconds(
    duel, visitor, slow_server
):
    ann = visitor(slow_server.url, fresh=True)
    network = Network(ann)
    ann.page.clock.install()
    _, program = duel(person=ann)
    hand = ann.hand

    # The page's clock is stopped, so this counts its own waiting and not the machine's speed.
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 30)
    ann.wait_until(lambda: network.pings_in_flight == 0, "the last pong")
    network.go_silent()
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ann.page.clock.run_for(1500)

    ann.wait_until(lambda: network.sockets > network.dead_sockets, "a new socket")
    ann.page.clock.resume()
    expect(ann.find("#outage")).to_be_hidden()
    assert ann.hand == hand
    ann.bid("pair:A")
    assert program.until(lambda state: state["bids"][-1]["bid"] == "pair:A")["to_move"] == 0


def test_a_socket_that_dies_in_silence_is_found_out_by_ping(duel, visitor, slow_server):
    ann = visitor(slow_server.url, fresh=True)
    network = Network(ann)
    ann.page.clock.install()
    _, program = duel(person=ann)

    network.go_silent()
    ann.bid("pair:A")
    ann.page.clock.run_for(16_000)

    expect(ann.find("#last-bid .bid-name")).to_have_text("Pair of Aces")
    assert program.until(lambda state: state["bids"][-1]["bid"] == "pair:A")


def test_a_lost_move_is_sent_again_with_the_same_id(duel, visitor, slow_server):
    ann = visitor(slow_server.url, fresh=True)
    network = Network(ann)
    duel(person=ann)
    network.moves.clear()
    network.moves_to_lose = 1

    ann.bid("pair:A")

    expect(ann.find("#last-bid .bid-name")).to_have_text("Pair of Aces")
    assert network.moves[0] == network.moves[1]


def test_two_tabs_share_one_seat(duel):
    ann, program = duel()
    tab = ann.new_tab()
    expect(tab.find("#call")).to_be_enabled()
    assert tab.hand == ann.hand

    tab.bid("pair:9")
    expect(ann.find("#last-bid .bid-name")).to_have_text("Pair of Nines")
    tab.page.close()

    state = program.move("pair:T")
    assert [bid["bid"] for bid in state["bids"][-3:]] == ["pair:5", "pair:9", "pair:T"]
    ann.bid("pair:J")
    state = program.until(lambda state: state["bids"][-1]["bid"] == "pair:J")
    assert [(seat["connected"], seat["away"]) for seat in state["seats"]] == [(True, None)] * 2


def test_someone_who_was_elsewhere_as_the_game_began_finds_their_seat(
    slow_server, visitor, seat_program
):
    host = seat_program(slow_server)
    ann = visitor(slow_server.url).join(host.state["code"])
    ann.open("/how-to-play")
    host.do("start")

    ann.page.go_back()

    expect(ann.find("#hand .card")).to_have_count(2)
    expect(ann.find("#seats .seat")).to_have_count(1)


def test_the_table_goes_on_when_a_player_walks_away(server, visitor):
    ann = visitor(server.url).create_room("Ann")
    ben = visitor(server.url).join(ann.code, "Ben")
    ann.press("Start the game")
    ben.expect_phase("bidding")
    if ann.until(lambda state: state["phase"] == "bidding")["to_move"] == 0:
        ann.bid("high:2")
    ben.bid("straight:A")  # Four cards cannot make it.
    expect(ann.find("#call")).to_be_enabled()
    other_tab = ben.new_tab()
    other_tab.expect_phase("bidding")

    ben.press("Menu", "Leave the table", "Leave")
    expect(ann.find("#seats .seat-status")).to_have_text("Left")
    expect(other_tab.find("#refused-reason")).to_have_text("You have left this table.")
    expect(offers(other_tab)).to_have_text(["Find another game", "Try again"])
    ann.call()

    expect(ann.find("#seats .meter")).to_have_text("3 of 8 cards")
    expect(ann.find("#near-seat .meter")).to_have_text("2 of 8 cards")
    expect(ann.find("#prompt-turn")).to_have_text("Your turn")


def test_a_player_who_timed_out_takes_the_seat_back(slow_server, visitor, seat_program):
    host = seat_program(slow_server)
    ann = visitor(slow_server.url).join(host.state["code"])
    host.do("rules", rules={"turn_seconds": 1})
    host.do("start")

    def is_away():
        if ann.state["phase"] == "reveal" or ann.state["seats"][0]["away"]:
            host.do("back")
            host.do("ready")
            ann.find("#confirm").dispatch_event("click")
        return ann.find("#claim").is_visible()

    ann.wait_until(is_away, "two time-outs")
    expect(ann.find("#claim p")).to_have_text("A bot is playing for you.")
    host.until(lambda state: state["seats"][1]["away"])
    ann.press("I’m back")
    assert host.until(lambda state: not state["seats"][1]["away"])["phase"] != "finished"


def test_a_refused_socket_says_why_and_stops_trying(server, visitor):
    ann = visitor(server.url).create_room()
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in ann.context.cookies())
    headers = {"Cookie": cookies, "Origin": server.url}
    other_tabs = []
    while not other_tabs or other_tabs[-1].receive()["type"] == "state":
        other_tabs.append(Socket(f"{server.url}/ws/rooms/{ann.code}/", headers))

    tab = ann.new_tab()

    expect(tab.find("#refused-reason")).to_contain_text("too many tabs")
    expect(offers(tab)).to_have_text(["Try again", "Home page"])
    expect(tab.find("#outage")).to_be_hidden()
    for socket in other_tabs:
        socket.close()


def test_someone_who_is_banned_is_offered_no_game(server, visitor):
    ann = visitor(server.url).create_room()
    player = ann.page.request.get(f"{server.url}/api/me").json()["id"]
    server.shell(BAN.format(player=player))
    expect(ann.find("#refused-reason")).to_contain_text("You are banned")
    expect(offers(ann)).to_have_text(["Home page"])
    offers(ann).click()
    expect(ann.page).to_have_url(f"{server.url}/")


def test_no_page_or_frame_holds_another_seats_card(duel, visitor, slow_server):
    ann, program = duel(start_cards=7)
    watcher = visitor(slow_server.url).join(ann.code, action="Watch")

    for person, known in ((ann, ann.hand), (watcher, [])):
        source = person.page.reload().text()
        person.expect_phase("bidding")
        seen = source + json.dumps(person.frames) + person.find(".felt").inner_html()
        assert set(re.findall(r'"([2-9TJQKA][cdhs])"', seen)) == set(known)
    assert len(set(program.state["you"]["hand"]) - set(ann.hand)) == 7
