"""`python -m tests.releases.make_data COMMIT` has that release fill a site, and saves it in data/.

It uses only what a release offers: pages, the protocol and commands.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tests.releases import saved_site
from tests.releases.history import install
from tests.releases.saved_site import PostgresDatabase, ReturningPlayer, SqliteDatabase
from tests.support.client import Program, Socket, is_my_turn
from tests.support.people import PASSWORD, Person
from tests.support.server import Server
from tests.support.services import Postgres

HOUSE_RULES = {"start_cards": 1, "lose_at": 4, "elimination": True, "show_odds": True}


def main(commit):
    with tempfile.TemporaryDirectory() as scratch, closing(Postgres()) as postgres:
        folder = Path(scratch)
        command = install(commit, folder)
        for database in (SqliteDatabase(folder), PostgresDatabase(postgres)):
            settings = {"BSPOKER_SECRET_KEY": saved_site.SECRET_KEY, **database.settings}
            with Server(folder, command=command, **settings) as server:
                site = Story(server).tell()
                server.terminate()
            saved_site.save(commit, database, site)


class Story:
    def __init__(self, server):
        self.server = server
        self.people = {name: Person(server) for name in ("Ann", "Zoë", "李明", "Troll", "Cheat")}
        for name, person in self.people.items():
            person.post("/name", name=name)
        self.people["Ann"].sign_up("ann")
        self.program = Program(server, "Script")
        self.players = {name: self._as_player(person) for name, person in self.people.items()}
        self.players["Script"] = self.program
        self.ids = {name: each.get("/api/me").json()["id"] for name, each in self.players.items()}
        self.rooms, self.games = {}, []

    def tell(self):
        self.finish_a_rated_match()
        self.finish_a_game_against_bots()
        # From here on no reveal may end by itself.
        self.server.terminate()
        self.server.environment["BSPOKER_PACE"] = "100"
        self.server.start()
        self.leave_games_in_progress()
        self.chat_and_report()
        self.moderate()
        paths = ["/api/me", "/accounts/download/", *(f"/api/games/{game}" for game in self.games)]
        return {
            "paths": paths,
            "rooms": self.rooms,
            "headers": {name: player.headers for name, player in self.players.items()},
            "seen": {
                name: ReturningPlayer(self.server, player.headers).look_around(
                    paths, self.rooms.values()
                )
                for name, player in self.players.items()
            },
            "saved_at": time.time(),
        }

    def finish_a_rated_match(self):
        players = [self.players[name] for name in ("Ann", "Zoë", "李明", "Troll")]
        queued = [player.open("/ws/queue/") for player in players]
        [code] = {socket.next("matched")["code"] for socket in queued}
        self._finish("quick", [player.connect(code) for player in players])

    def finish_a_game_against_bots(self):
        socket = self.program.join(self.program.create_room(["easy", "hard"], **HOUSE_RULES))
        socket.do("start")
        self._finish("finished", [socket])

    def leave_games_in_progress(self):
        for phase, rules, moves in [("bidding", {}, 1), ("reveal", HOUSE_RULES, 2)]:
            code = self.rooms[phase] = self.program.create_room(**rules)
            sockets = [self.program.connect(code), self._enter("Zoë", code)]
            sockets[0].do("start")
            self._enter("Ann", code, "watch").close()
            for socket in sockets:
                socket.until(lambda state: state["phase"] == "bidding")
            for socket in sorted(sockets, key=lambda each: not is_my_turn(each.state))[:moves]:
                socket.move()
            for socket in sockets:
                socket.close()

    def chat_and_report(self):
        code = self.rooms["lobby"] = self.program.create_room(["medium"], **HOUSE_RULES)
        self.program.connect(code).do("rules", rules={"turn_seconds": 45})
        ann, zoe, troll = (self._enter(name, code) for name in ("Ann", "Zoë", "Troll"))
        zoe.do("chat", text="<b>Hello</b> 李明 👋")
        troll.do("chat", text="Something rude")
        ann.do("mute", player=self.ids["Troll"])
        ann.do("report", player=self.ids["Troll"], reason="Rude")
        troll.do("report", player=self.ids["Zoë"], reason="Spite")

    def moderate(self):
        environment = self.server.environment | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
        owner = ["--username=owner", "--email=owner@example.org"]
        self.server.run("createsuperuser", "--noinput", *owner, env=environment, check=True)
        admin = Person(self.server).log_in("owner")
        self.rooms["closed"] = self.program.create_room()
        for model, action, row in [
            ("rooms/report", "mute", 1),
            ("accounts/player", "ban", self.ids["Cheat"]),
            ("rooms/room", "close", self.rooms["closed"]),
        ]:
            terms = {"length": "forever", "reason": "Be kind"}
            page = admin.post(f"/admin/{model}/", action=action, _selected_action=row, **terms)
            assert 'class="info"' in page.text, page.text

    def _finish(self, name, sockets):
        with ThreadPoolExecutor(len(sockets)) as threads:
            [end, *_] = threads.map(Socket.play_to_the_end, sockets)
        self.rooms[name] = end["code"]
        self.games.append(end["game"])

    def _enter(self, name, code, way="join"):
        self.people[name].post(f"/r/{code}/{way}")
        return self.players[name].connect(code)

    def _as_player(self, person):
        cookies = "; ".join(f"{name}={value}" for name, value in person.http.cookies.items())
        return ReturningPlayer(self.server, {"Cookie": cookies})


if __name__ == "__main__":
    main(*sys.argv[1:])
