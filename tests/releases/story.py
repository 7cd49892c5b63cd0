"""What happens on a site before it is saved. It uses only what a release offers to its users."""

import time
from datetime import UTC, datetime

from tests.releases.saved_site import ReturningPlayer, deal, play_together
from tests.support.client import Program, is_my_turn, plain_move
from tests.support.people import PASSWORD, Person
from tests.support.program_accounts import OWN_PROGRAMS, token_on
from tests.support.waiting import wait_until

NAMES = ("Ann", "Zoë", "李明", "Troll", "Cheat", "Bo", "Dee", "Eve")
SHORT = {"start_cards": 1, "lose_at": 4, "elimination": True, "show_odds": True}
WILD = {"lose_at": 5, "wild_twos": True, "jokers": 2, "flush": "low", "common_cards": 2}
PARTY = {"start_cards": 1, "lose_at": 3, "seats": 10, "open_calls": True, "flush": "suit"}
SITE_SETTINGS = {
    "notice": "Closed on Monday",
    "name": "Kitchen Poker",
    "welcome": "Pull up a chair",
    "community_url": "https://example.org/club",
    "default_preset": "wild_twos",
    "quick_match": "on",
    "list_rooms": "on",
    "contact": "Ask at the bar",
    "privacy": "We keep little",
}


class Story:
    def __init__(self, server):
        self.server = server
        self.people = {name: Person(server) for name in NAMES}
        for name, person in self.people.items():
            person.post("/name", name=name)
        self.people["Ann"].sign_up("ann")
        self.people["Bo"].sign_up("bob")
        self.players = {name: self._as_player(person) for name, person in self.people.items()}
        self.players["Script"] = Program(server, "Script")
        self.replaced_token = self.make_programs()
        self.ids = {name: each.get("/api/me").json()["id"] for name, each in self.players.items()}
        self.rooms, self.puzzles = {}, {}
        self.paths = ["/api/me", "/api/lobby", "/accounts/download/"]

    def tell(self):
        self.finish_a_rated_match()
        self.finish_games_against_bots()
        self.play_rated_games_in_private()
        self.play_two_seasons()
        self.answer_puzzles()
        # From here on no reveal may end by itself, and no bot may move.
        self.server.terminate()
        self.server.environment["BSPOKER_PACE"] = "100"
        self.server.start()
        self.leave_games_in_progress()
        self.list_a_room()
        self.chat_and_report()
        self.moderate()
        seen = {
            name: ReturningPlayer(self.server, player.headers).look_around(
                self.paths, self.rooms.values()
            )
            for name, player in self.players.items()
        }
        self.leave_sockets_open()
        return {
            "paths": self.paths,
            "rooms": self.rooms,
            "puzzles": self.puzzles,
            "headers": {name: player.headers for name, player in self.players.items()},
            "replaced_token": self.replaced_token,
            "seen": seen,
            "saved_at": time.time(),
        }

    def make_programs(self):
        """Ann owns Robo, and Bo owns Spare. Returns a token of Spare's that was replaced."""
        robo = token_on(self.people["Ann"].post(OWN_PROGRAMS, name="Robo"))
        replaced = token_on(self.people["Bo"].post(OWN_PROGRAMS, name="Spare"))
        spare_id = self._bearer(replaced).get("/api/me").json()["id"]
        spare = token_on(self.people["Bo"].post(f"{OWN_PROGRAMS}{spare_id}/token"))
        self.players |= {"Robo": self._bearer(robo), "Spare": self._bearer(spare)}
        return replaced

    def finish_a_rated_match(self):
        players = [self.players[name] for name in ("Ann", "Zoë", "李明", "Troll")]
        queued = [player.open("/ws/queue/") for player in players]
        [self.rooms["quick"]] = {socket.next("matched")["code"] for socket in queued}
        sockets = [player.connect(self.rooms["quick"]) for player in players]
        self._review(self._finish(sockets))

    def finish_games_against_bots(self):
        self._finish(deal(self._open("finished", ["Script"], bots=["easy", "hard"], rules=SHORT)))
        game = self._finish(deal(self._open("wild", ["Bo"], bots=["medium"], rules=WILD)))
        self._review(game)
        self.players["Bo"].submit(f"/games/{game}/share")

    def play_rated_games_in_private(self):
        sockets = self._open("rated", ["Bo", "Ann"])
        sockets[0].do("rules", rules={"rated": True, "turn_seconds": 90})
        self._finish(deal(sockets))
        self._leave_after(deal(sockets), moves=1)

    def play_two_seasons(self):
        names = ["Ann", "Zoë", "李明", "Troll", "Script"]
        rules = PARTY | {"pace": "fast", "loser_gives_seat": True}
        sockets = self._open("old link", names, name="Fridays", standing=True, rules=rules)
        host, about = self.players["Ann"], f"/r/{self.rooms['old link']}/about"
        self._finish(deal(sockets))
        self._finish(deal(sockets))
        host.submit(f"{about}/season")
        sockets.pop(2).send("leave")
        sockets[0].until(lambda state: any(seat["away"] for seat in state["seats"]))
        self._finish(deal(sockets))
        sockets[1].do("chat", text="Same time next week?")
        host.submit(f"{about}/remove", player=self.ids["Troll"])
        code = host.submit(f"{about}/link").headers["Location"].split("/")[2]
        self.rooms["standing"] = code
        self.paths += [f"/api/rooms/{code}/standings?season={season}" for season in (1, 2)]

    def answer_puzzles(self):
        day = datetime.now(UTC).date()
        daily = [f"/puzzles/{day}/{number}/" for number in range(1, 6)]
        for name, paths in [("Zoë", [*daily, "/puzzles/practice/1/"]), ("Ann", daily[:1])]:
            self.puzzles[name] = {path: self._answer(self.players[name], path) for path in paths}

    def leave_games_in_progress(self):
        for phase, rules, moves in [("bidding", {}, 1), ("reveal", SHORT, 2)]:
            sockets = deal(self._open(phase, ["Script", "Zoë"], rules=rules))
            self.players["Ann"].join(self.rooms[phase], "watch").close()
            self._leave_after(sockets, moves)

        table = {"name": "Sundays 🃏", "standing": True, "listed": True}
        rules = WILD | {"open_calls": True, "pace": "relaxed"}
        self._leave_after(deal(self._open("guest's", ["李明", "Bo"], rules=rules, **table)), 1)
        code = self.rooms["guest's"]
        self.paths.append(f"/api/rooms/{code}/standings")

        [host] = self._open("program", ["Bo"], rules=SHORT)
        offer = self.players["Robo"].open("/ws/program/")
        offer.next("invitations")
        code = self.rooms["program"]
        self.players["Bo"].post(f"/api/rooms/{code}/programs", {"program": self.ids["Robo"]})
        assert offer.next("invitations")["rooms"] == [code]
        self._leave_after(deal([host, self.players["Robo"].connect(code)]), moves=1)

        choice = {"bots": 1, "level": "easy", "pace": "relaxed", "preset": "short"}
        table = self.players["Eve"].submit("/play/bots", **choice).headers["Location"]
        self.rooms["bots"] = table.split("/")[2]

    def list_a_room(self):
        self._open("listed", ["Spare"], name="All welcome", listed=True)[0].close()
        self.players["Dee"].submit(f"/r/{self.rooms['listed']}/report", reason="Not all are")

    def chat_and_report(self):
        names = ["Script", "Ann", "Zoë", "Troll"]
        host, ann, zoe, troll = self._open("lobby", names, bots=["medium"], rules=SHORT)
        host.do("rules", rules={"turn_seconds": 45})
        zoe.do("chat", text="<b>Hello</b> 李明 👋")
        troll.do("chat", text="Something rude")
        ann.do("mute", player=self.ids["Troll"])
        host.do("mute", player=self.ids["Troll"])
        host.do("mute", player=self.ids["Zoë"])
        ann.do("report", player=self.ids["Troll"], reason="Rude")
        troll.do("report", player=self.ids["Zoë"], reason="Spite")

    def moderate(self):
        environment = self.server.environment | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
        owner = ["--username=owner", "--email=owner@example.org"]
        self.server.run("createsuperuser", "--noinput", *owner, env=environment, check=True)
        admin = Person(self.server).log_in("owner")
        self.rooms["closed"] = self.players["Script"].create_room()
        for model, action, row in [
            ("rooms/report", "mute", 2),
            ("accounts/player", "ban", self.ids["Cheat"]),
            ("rooms/room", "close", self.rooms["closed"]),
        ]:
            terms = {"length": "forever", "reason": "Be kind"}
            page = admin.post(f"/admin/{model}/", action=action, _selected_action=row, **terms)
            assert 'class="info"' in page.text, page.text
        page = admin.post(admin.get("/admin/accounts/sitesettings/").url.path, **SITE_SETTINGS)
        assert 'class="success"' in page.text, page.text

    def leave_sockets_open(self):
        """Each has a row, which a stopping server leaves behind."""
        self.players["Spare"].open("/ws/program/").next("invitations")
        self.players["Dee"].open("/ws/queue/?people_only=true").next("queue")
        self.players["Eve"].open(f"/ws/rooms/{self.rooms['bots']}/queue/").next("offer")
        self.players["Zoë"].open("/ws/queue/").next("playing")

    def _open(self, label, names, **room):
        """A new room, with a socket for each of these players. The first is its host."""
        answer = self.players[names[0]].post("/api/rooms", room)
        assert answer.status_code == 201, answer.text
        code = self.rooms[label] = answer.json()["code"]
        return [self.players[name].join(code) for name in names]

    def _finish(self, sockets):
        game = play_together(sockets)["game"]
        self.paths.append(f"/api/games/{game}")
        return game

    def _leave_after(self, sockets, moves):
        for socket in sorted(sockets, key=lambda each: not is_my_turn(each.state))[:moves]:
            socket.move()
        for socket in sockets:
            socket.close()

    def _review(self, game):
        path = f"/api/games/{game}/review?seat=0"
        wait_until(lambda: self.players["Bo"].get(path).is_success, "a review", seconds=300)
        self.paths.append(path)

    def _answer(self, player, path):
        wait_until(lambda: player.get(path).is_success, "a puzzle", seconds=300)
        player.submit(path, move=plain_move(player.puzzle_at(path)))
        answered = player.puzzle_at(path)
        assert answered["hands"]
        return answered

    def _as_player(self, person):
        cookies = person.http.cookies
        jar = "; ".join(f"{name}={value}" for name, value in cookies.items())
        return ReturningPlayer(self.server, {"Cookie": jar, "X-CSRFToken": cookies["csrftoken"]})

    def _bearer(self, token):
        return ReturningPlayer(self.server, {"Authorization": f"Bearer {token}"})
