"""A site as a release left it: its database, and what its players were shown."""

import gzip
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg

from tests.support.client import Program

DATA = Path(__file__).parent / "data"
SECRET_KEY = "only for the sites that tests save"
# These follow from the visit itself, and not from what was stored.
PASSING_KEYS = {"version", "deadline", "connected", "seen_at"}


class SqliteDatabase:
    name = "sqlite"

    def __init__(self, data_dir):
        self.file = data_dir / "bspoker.sqlite3"
        self.settings = {}

    def dump(self):
        with closing(sqlite3.connect(self.file)) as session:
            return "\n".join(session.iterdump())

    def restore(self, script):
        with closing(sqlite3.connect(self.file)) as session:
            session.executescript(script)

    def rows(self):
        with closing(sqlite3.connect(self.file)) as session:
            return _rows(session, "SELECT name FROM sqlite_master WHERE type = 'table'")


class PostgresDatabase:
    name = "postgresql"

    def __init__(self, postgres):
        self.programs, self.url = postgres.programs, postgres.new_database()
        self.settings = {"DATABASE_URL": self.url}

    def dump(self):
        return self._run("pg_dump", "--no-owner")

    def restore(self, script):
        self._run("psql", "--set=ON_ERROR_STOP=1", input=script)

    def rows(self):
        with psycopg.connect(self.url) as session:
            return _rows(session, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")

    def _run(self, program, *arguments, **options):
        command = [self.programs / program, *arguments, self.url]
        done = subprocess.run(command, check=True, capture_output=True, encoding="utf-8", **options)
        return done.stdout


def _rows(session, list_tables):
    tables = {}
    for (table,) in session.execute(list_tables).fetchall():
        cursor = session.execute(f'SELECT * FROM "{table}"')
        columns = [column[0] for column in cursor.description]
        tables[table] = [dict(zip(columns, row, strict=True)) for row in cursor]
    return tables


class ReturningPlayer(Program):
    """Someone who still has their cookie or token."""

    def __init__(self, server, headers):
        self.server, self.headers = server, headers

    def look_around(self, paths, codes):
        """The answers to these requests, and the frames on arriving at these rooms."""
        seen = {path: self.get(path).json() for path in paths}
        for code in codes:
            socket = self.open(f"/ws/rooms/{code}/")
            if socket.receive()["type"] == "state":
                socket.do("ping")
            seen[code] = {f["type"]: f for f in socket.frames if f["type"] in ("state", "chat")}
            seen[code] = seen[code] or socket.frames[0]
            socket.close()
        return seen


def save(commit, database, site):
    packed = json.dumps(site | {"dump": database.dump()}, ensure_ascii=False).encode()
    _file(commit, database).write_bytes(gzip.compress(packed))


def restore(commit, database):
    site = json.loads(gzip.decompress(_file(commit, database).read_bytes()))
    database.restore(site.pop("dump"))
    return site


def _file(commit, database):
    return DATA / f"{commit}-{database.name}.json.gz"


def narrowed(now, then):
    """`now`, without the keys that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        shared = (key for key in then if key in now and key not in PASSING_KEYS)
        return {key: narrowed(now[key], then[key]) for key in shared}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(narrowed, now, then))
    return now
