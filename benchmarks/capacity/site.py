"""A site to measure: real workers on loopback, over a database of its own."""

import json
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any

import psutil
import psycopg

from benchmarks.capacity.party import Party
from benchmarks.capacity.plan import Plan
from tests.support.server import Server
from tests.support.services import Postgres, RedisServer

# The limits' code stays on the path. A room at saturation moves far faster than people do.
ROOMY_LIMITS = {"BSPOKER_LIMIT_FRAMES": "100000/second"}

# Gives the settings for a site on a new, empty database: none, for SQLite.
Services = Callable[[], dict[str, str]]


class Site:
    def __init__(self, workers: Sequence[Any]) -> None:
        self.workers = workers
        self._parties: list[Party] = []

    @property
    def socket_urls(self) -> list[str]:
        return [worker.url.replace("http", "ws", 1) for worker in self.workers]

    def parties_for(self, plan: Plan, count: int, bots: Sequence[str] = ()) -> list[Party]:
        lobbies = self.new_lobbies(count, plan.seats - len(bots), plan.rules, bots)
        return [self.party(code, players) for code, players in lobbies]

    def new_lobbies(
        self, count: int, people: int, rules: dict[str, Any], bots: Sequence[str] = ()
    ) -> list[tuple[str, list[dict[str, str]]]]:
        """Each one's code, and its players' headers."""
        lobbies = self.ask(f"lobbies({count}, {people}, {list(bots)}, {rules})")
        return [(code, [{"Cookie": cookie} for cookie in cookies]) for code, cookies in lobbies]

    def party(self, code: str, players: Sequence[dict[str, str]]) -> Party:
        party = Party(code, players, self.socket_urls)
        self._parties.append(party)
        return party

    def lost_moves(self) -> int:
        acked = {move for party in self._parties for move in party.acked}
        return len(acked - set(map(tuple, self.ask("stored_moves()"))))

    def ask(self, call: str) -> Any:
        """Call a function of seed.py on the site's data."""
        code = f"import json, benchmarks.capacity.seed as seed; print(json.dumps(seed.{call}))"
        return json.loads(self.workers[0].shell(code))

    def query(self, statement: str, *parameters: object) -> list[Any]:
        worker = self.workers[0]
        if url := worker.environment.get("DATABASE_URL"):
            with psycopg.connect(url) as session:
                return session.execute(statement, parameters).fetchall()
        [file] = worker.data_dir.glob("*.sqlite3")
        with closing(sqlite3.connect(file)) as database, database:
            return database.execute(statement.replace("%s", "?"), parameters).fetchall()

    def memory_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self._processes())

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())

    def _processes(self) -> list[psutil.Process]:
        return [psutil.Process(worker.process.pid) for worker in self.workers]


@contextmanager
def running_site(services: dict[str, str], *, workers: int = 1, pace: int = 0) -> Iterator[Site]:
    """`services` holds DATABASE_URL and REDIS_URL, or nothing for the SQLite default."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="bspoker-bench-"))
        servers = (Server(folder, pace=pace, **services, **ROOMY_LIMITS) for _ in range(workers))
        yield Site([stack.enter_context(server) for server in servers])


@contextmanager
def running_services() -> Iterator[Services]:
    with closing(Postgres()) as postgres, closing(RedisServer()) as redis:
        yield lambda: {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
