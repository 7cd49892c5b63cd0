"""Scripted players who play on through any fault, and keep their own record of it."""

import json
import threading
import time
from collections import deque
from contextlib import closing, suppress
from random import Random

from psycopg.errors import DeadlockDetected
from websockets.exceptions import WebSocketException

from tests.support.client import Program, Socket, is_my_turn, plain_move
from tests.support.waiting import wait_until

RETRY_SECONDS = 0.25


class ScriptedPlayer(threading.Thread):
    """Plays on its home worker. While that is away, it goes through nginx to the other."""

    def __init__(self, crowd, program, code, seed):
        super().__init__(daemon=True)
        self.crowd, self.program, self.code = crowd, program, code
        self.rng = Random(seed)
        self.state = {"version": -1}
        self.is_connected = self.is_home = self.wants_home = False
        self.pending = None
        self.answered = None
        # What the server has promised: (game, turn, seat, move) for each ack.
        self.acked = set()
        self.complaints = []
        self.drops = deque(maxlen=5)

    def __repr__(self):
        return f"<Player at {self.state}, sending {self.pending}, last dropped {self.drops}>"

    def run(self):
        while not self.crowd.is_over:
            try:
                with closing(self._connect()) as socket:
                    self._play(socket)
            except (OSError, WebSocketException) as error:
                self.drops.append((time.strftime("%X"), repr(error)))
            except Exception as error:
                self.complaints.append(repr(error))
            self.is_connected = False
            time.sleep(RETRY_SECONDS)

    def _open(self, url, **options):
        return Socket(f"{url}/ws/rooms/{self.code}/", self.program.headers, **options)

    def _connect(self):
        self.is_home = self.wants_home = False
        try:
            socket = self._open(self.program.server.url)
        except OSError:
            return self._open(self.crowd.cluster.url, ssl=self.crowd.cluster.nginx.trust)
        self.is_home = True
        return socket

    def _play(self, socket):
        send_at = 0
        while not (self.crowd.is_over or (self.wants_home and not self.is_home)):
            with suppress(TimeoutError):
                frame = json.loads(socket.connection.recv(0.1))
                if frame.get("code") == "unavailable":
                    send_at = time.monotonic() + RETRY_SECONDS
                else:
                    self._read(frame)
            if not self.pending and (request := self._next_request()):
                self.pending = (self.state, request)
                send_at = time.monotonic() + self.rng.uniform(0, self.crowd.think_seconds)
            if self.pending and time.monotonic() >= send_at and self.is_connected:
                self._send(socket, self.pending[1])
                send_at = float("inf")

    def _send(self, socket, request):
        if self.crowd.sends_twice and request["type"] == "move":
            [other] = set(self.crowd.cluster.workers) - {self.program.server}
            twin = self._open(other.url)
            twin.receive()
            twin.send(**request)
            socket.send(**request)
            self._check(twin.next("ack", "error"), allowed=("unavailable",))
            twin.close()
            self.crowd.doubled_moves += 1
        else:
            socket.send(**request)

    def _read(self, frame):
        if frame["type"] == "state":
            if frame["version"] < self.state["version"]:
                self.complaints.append(f"went back from version {self.state['version']}")
            self.state, self.is_connected = frame, True
        elif self.pending and frame.get("id") == self.pending[1]["id"]:
            (state, request), self.pending = self.pending, None
            if request["type"] == "move" and self._check(frame):
                self.acked.add(
                    (state["game"], state["turn"], state["you"]["seat"], request["move"])
                )

    def _check(self, answer, allowed=()):
        if answer["type"] == "error" and answer["code"] not in allowed:
            self.complaints.append((answer, repr(self)))
        return answer["type"] == "ack"

    def _next_request(self):
        state = self.state
        if not self.is_connected or (moment := (state["turn"], state["phase"])) == self.answered:
            return None
        if is_my_turn(state):
            raises = not self.crowd.is_finishing and self.rng.random() < 0.6
            move = (raises and state["you"]["lowest_raise"]) or plain_move(state)
            request = {"type": "move", "turn": state["turn"], "move": move}
        elif state["phase"] == "finished" and not self.crowd.is_finishing:
            request = {"type": "rematch"}
        else:
            return None
        self.answered = moment
        return request | {"id": f"{request['type']}-{state['turn']}"}


class Crowd:
    """Rooms of two players, one on each worker, and a bot."""

    def __init__(self, cluster, *, rooms, turn_seconds):
        self.cluster = cluster
        self.think_seconds = 1
        self.is_finishing = self.is_over = self.sends_twice = False
        self.doubled_moves = 0
        self.players = []
        lobbies = []
        for _ in range(rooms):
            host, guest = map(Program, cluster.workers)
            code = host.create_room(["medium"], turn_seconds=turn_seconds, lose_at=5)
            guest.post(f"/api/rooms/{code}/join")
            lobbies.append(host.connect(code))
            for program in (host, guest):
                self.players.append(ScriptedPlayer(self, program, code, len(self.players)))
                self.players[-1].start()
        self.wait_for_all(lambda player: player.is_connected, "the crowd to connect")
        for socket in lobbies:
            socket.do("start")
            socket.close()

    def wait_for_all(self, condition, what, seconds=60):
        try:
            wait_until(lambda: all(map(condition, self.players)), what, seconds)
        except AssertionError as error:
            behind = [player for player in self.players if not condition(player)]
            error.add_note(f"{len(behind)} are behind, such as {behind[:1]}")
            raise

    def catch_up(self):
        """The seconds until every player has the stored state.

        Each room's version is raised behind the workers' backs, as if a broadcast had been lost,
        so that a player whose room happens to be idle does not pass by doing nothing.
        """
        began = time.monotonic()
        raise_versions = "UPDATE rooms_room SET version = version + 1 WHERE code = ANY(%s)"
        codes = [player.code for player in self.players]
        with suppress(DeadlockDetected):  # A worker may be giving every room its time back.
            self.cluster.query(f"{raise_versions} RETURNING code", codes)
        stored = dict(self.cluster.query("SELECT code, version FROM rooms_room"))
        self.wait_for_all(
            lambda player: player.is_connected and player.state["version"] >= stored[player.code],
            "every player to be on the stored state",
        )
        return time.monotonic() - began

    def play_on(self):
        """Returns once every room has made a move, or started a new game."""
        before = {player: (player.state["turn"], player.state["game"]) for player in self.players}
        self.wait_for_all(
            lambda player: (player.state["turn"], player.state["game"]) != before[player],
            "every room to play on",
        )

    def go_home(self):
        for player in self.players:
            player.wants_home = True
        self.wait_for_all(lambda p: p.is_connected and p.is_home, "every room to be split again")

    def finish(self):
        self.is_finishing, self.think_seconds = True, 0
        unfinished = (
            "SELECT 1 FROM rooms_room WHERE code = ANY(%s) AND (phase <> 'finished' "
            "OR due_at < now() + interval '1 minute')"
        )
        codes = [player.code for player in self.players]
        wait_until(
            lambda: (
                all(p.state["phase"] == "finished" and not p.pending for p in self.players)
                and not self.cluster.query(unfinished, codes)
            ),
            "every game to finish",
            seconds=180,
        )

    def close(self):
        self.is_over = True
        for player in self.players:
            player.join()
