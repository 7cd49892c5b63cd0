"""The public protocol, against a real server."""

import json
import re
import subprocess
import sys

import pytest
from websockets.exceptions import InvalidStatus

from game.rules import can_make, parse_bid, parse_cards
from tests.support.client import Program, Socket, http, is_my_turn, start_pair
from tests.support.server import ROOT

CARD = re.compile(r'"[2-9TJQKA][cdhs]"')


def test_the_example_client_plays_a_game(server):
    command = [sys.executable, ROOT / "docs" / "example_client.py", server.url]
    played = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert re.fullmatch(r"\w+ lost in round \d+\.\n", played.stdout), played.stderr


def test_a_whole_game_follows_the_rules_and_shows_no_hidden_card(server):
    program = Program(server)
    code = program.create_room(["easy", "medium", "hard"])
    socket = program.join(code)
    socket.do("start")
    socket.until(lambda state: state["phase"] != "lobby")
    watcher = Program(server).join(code, "watch")
    end = socket.play_to_the_end()
    watcher.until(lambda state: state["phase"] == "finished")

    assert end["seats"][end["loser"]]["cards"] == 8
    assert [seat["kind"] for seat in end["seats"]] == ["program", "bot", "bot", "bot"]
    for reader in (socket, watcher):
        states = [frame for frame in reader.frames if frame["type"] == "state"]
        versions = [state["version"] for state in states]
        assert versions == sorted(set(versions))
        for state in states:
            rest = state | {"reveal": None, "you": state["you"] | {"hand": None}}
            assert not CARD.search(json.dumps(rest))
            if state["phase"] == "bidding" and state["reveal"]:
                assert state["reveal"]["round"] == state["round"] - 1
    assert all(frame["you"]["hand"] == [] for frame in watcher.frames)
    reveals = [frame for frame in socket.frames if frame.get("phase") == "reveal"]
    assert reveals
    for state in reveals:
        reveal = state["reveal"]
        pool = parse_cards(card for hand in reveal["hands"] for card in hand)
        assert reveal["made"] == can_make(parse_bid(reveal["bid"]), pool)
        assert reveal["loser"] == reveal["caller" if reveal["made"] else "bidder"]
        assert reveal["hands"][0] == state["you"]["hand"]


def test_the_ack_comes_before_the_state_and_a_resend_is_applied_once(server):
    mover, other = start_pair(server)
    move = {"id": "first", "turn": 0, "move": "pair:K"}
    mover.send("move", **move)
    assert mover.next("ack", "error")["type"] == "ack"
    assert mover.state["turn"] == 0
    mover.until(lambda state: state["turn"] == 1)
    other.do("move", id="first", turn=1, move="pair:A")  # An id is each player's own.
    assert mover.ask("move", **move) == {"type": "ack", "id": "first"}
    assert mover.ask("move", id="first", turn=2, move="trips:2")["code"] == "id_reused"
    state = mover.program.connect(mover.state["code"]).state
    assert [bid["bid"] for bid in state["bids"]] == ["pair:K", "pair:A"]


def test_two_tabs_share_a_seat_and_a_move_from_both_counts_once(server):
    tab, other = start_pair(server)
    second_tab = tab.program.connect(tab.state["code"])
    assert second_tab.state["you"] == tab.state["you"]
    tab.send("move", id="a", turn=0, move="pair:K")
    second_tab.send("move", id="b", turn=0, move="pair:K")
    answers = [socket.next("ack", "error") for socket in (tab, second_tab)]
    assert {answer.get("code") for answer in answers} == {None, "stale_turn"}
    tab.close()
    other.move("pair:A")
    state = second_tab.until(lambda state: state["turn"] == 2)
    assert all(seat["connected"] for seat in state["seats"])


def test_chat_and_presence_do_not_make_a_move_stale(server):
    mover, other = start_pair(server)
    other.do("chat", text="Take your time")
    other.close()
    mover.until(lambda state: not all(seat["connected"] for seat in state["seats"]))
    mover.do("move", turn=0, move="pair:K")


BAD_FRAMES = [
    ("", "malformed"),
    ("{", "malformed"),
    ("[]", "malformed"),
    ("null", "malformed"),
    ("{}", "unknown_type"),
    ('{"type": 1}', "malformed"),
    ('{"type": "dance"}', "unknown_type"),
    ('{"type": "websocket.disconnect"}', "unknown_type"),
    ('{"type": "move"}', "malformed"),
    ('{"type": "move", "id": "a", "turn": "1", "move": "bs"}', "malformed"),
    ('{"type": "move", "id": "a", "turn": true, "move": "bs"}', "malformed"),
    ('{"type": "move", "id": "a", "turn": NaN, "move": "bs"}', "malformed"),
    ('{"type": "move", "id": "\\u0000", "turn": 1, "move": "bs"}', "malformed"),
    ('{"type": "move", "id": "\\ud800", "turn": 1, "move": "bs"}', "malformed"),
    ('{"type": "move", "id": "%s", "turn": 1, "move": "bs"}' % ("a" * 65), "malformed"),
    ('{"type": "move", "id": "a", "turn": 1, "move": "pair:%s"}', "malformed_move"),
    ('{"type": "move", "id": "a", "turn": 1, "move": "pair:2"}', "bid_too_low"),
    ('{"type": "move", "id": "a", "turn": 0, "move": "pair:A"}', "stale_turn"),
    ('{"type": "move", "id": "a", "turn": 1%s, "move": "bs"}' % ("0" * 30), "stale_turn"),
    ('{"type": "mute", "player": 9223372036854775807}', "no_such_member"),
    ('{"type": "report", "player": -1}', "malformed"),
    ('{"type": "chat", "text": "\\u0000"}', "invalid_text"),
    ('{"type": "rules", "rules": {"jokers": true}}', "malformed"),
    ('{"type": "ping", "x": %s}' % ("[" * 1900 + "]" * 1900), "malformed"),
    ('{"type": "chat", "text": "%s"}' % ("é" * 2100), "too_large"),
    ("x" * 500_000, "too_large"),
    (b"\xff\x00", "malformed"),
]


def test_a_bad_frame_gets_a_clear_error_and_changes_nothing(server):
    before, after = send_bad_frames(server)
    # A server that stalled has restarted its clocks. If a frame did that, it will do so again.
    if after["deadline"] > before["deadline"]:
        before, after = send_bad_frames(server)
    assert after == before


def send_bad_frames(server):
    """Returns a new game's state before and after them."""
    first, mover = start_pair(server)
    first.move("pair:K")
    before = mover.until(is_my_turn)
    assert first.ask("move", turn=1, move="bs")["code"] == "not_your_turn"
    for frame, code in BAD_FRAMES:
        mover.connection.send(frame)
        answer = mover.next("ack", "error", "pong")
        assert answer["type"] == "error", frame[:80]
        assert answer.get("code") == code, frame[:80]
        assert answer["message"]
    after = mover.program.connect(before["code"]).state
    assert mover.move("bs")["reveal"]["bid"] == "pair:K"
    return before, after


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/api/guests", b"{", 400, "malformed"),
        ("/api/guests", b"\xff", 400, "malformed"),
        ("/api/guests", b'{"name": 7}', 400, "malformed"),
        ("/api/guests", b'{"name": "\\u202eevil"}', 400, "invalid_name"),
        ("/api/guests", b" " * 5000, 413, "too_large"),
        ("/api/guests", b" " * 500_000, 413, "too_large"),
        ("/api/rooms", b'{"bots": "hard"}', 400, "malformed"),
        ("/api/rooms", b'{"bots": ["os:system"]}', 400, "unknown_level"),
        ("/api/rooms", json.dumps({"bots": ["easy"] * 7}).encode(), 409, "room_full"),
        ("/api/rooms", b'{"rules": {"turn_seconds": -5}}', 400, "invalid_rules"),
        ("/api/rooms/AAAAAAAA/join", b"", 404, "room_unknown"),
        ("/api/rooms/%00/join", b"", 404, "room_unknown"),
        ("/api/rooms/AAAAAAAA/odds", b"", 405, "wrong_method"),
        ("/api/nothing", b"", 404, "not_found"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_a_code_and_a_message(server, path, body, status, code):
    answer = http.post(server.url + path, content=body, headers=Program(server).headers)
    assert answer.status_code == status
    assert answer.json()["code"] == code
    assert answer.json()["message"]


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer nonsense"}])
def test_a_stranger_is_told_so_over_http_and_on_the_socket(server, headers):
    code = Program(server).create_room()
    assert http.post(f"{server.url}/api/rooms/{code}/join", headers=headers).status_code == 401
    socket = Socket(f"{server.url}/ws/rooms/{code}/", headers)
    assert socket.receive()["code"] == "unauthenticated"
    assert socket.close_code() == 4403


def test_a_socket_says_why_it_may_not_stay(server):
    host, outsider = Program(server), Program(server)
    code = host.create_room()
    for path, reason in [(code, "not_in_room"), ("AAAAAAAA", "room_unknown")]:
        socket = outsider.open(f"/ws/rooms/{path}/")
        assert (socket.receive()["code"], socket.close_code()) == (reason, 4403)
    socket = outsider.join(code)
    host.connect(code).do("remove", member=socket.state["you"]["id"])
    assert socket.next("error")["code"] == "removed"
    assert socket.close_code() == 4403
    with pytest.raises(InvalidStatus):
        outsider.open("/ws/nowhere/")


def test_a_real_clock_runs_out_and_the_stand_in_moves(server):
    slow, _other = start_pair(server, turn_seconds=1)
    assert (
        slow.until(lambda state: state["turn"] == 1)["bids"][0]["seat"] == slow.state["you"]["seat"]
    )


def test_a_player_who_leaves_is_played_for_to_the_end(server):
    leaver, other = start_pair(server)
    leaver.do("leave")
    end = other.play_to_the_end()
    assert end["seats"][leaver.state["you"]["seat"]]["away"] == "left"


def test_odds_are_given_against_bots_or_where_the_host_allows(server):
    for show_odds, status in [(False, 403), (True, 200)]:
        mover, _other = start_pair(server, show_odds=show_odds)
        answer = mover.program.get(f"/api/rooms/{mover.state['code']}/odds")
        assert answer.status_code == status
    chances = answer.json()["chances"]
    assert len(chances) == 372
    assert chances[f"high:{mover.state['you']['hand'][0][0]}"] == 1
