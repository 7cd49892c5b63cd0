"""A PostgreSQL and a Redis of the tests' own, on free loopback ports."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
from redis import Redis

from tests.support.programs import require
from tests.support.waiting import free_port, is_listening, wait_until


class Postgres:
    def __init__(self):
        self.programs = Path(require("initdb")).resolve().parent
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="bspoker-postgres-"))
        self.numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self.run_as = {"user": "nobody"} if os.geteuid() == 0 else {}
        if self.run_as:
            shutil.chown(self.folder, **self.run_as)
        initdb = [self.programs / "initdb", "--no-sync", "-U", "bspoker", "-E", "UTF8", "data"]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **self.run_as)
        self.start()

    def url(self, name="postgres"):
        return f"postgres://bspoker@127.0.0.1:{self.port}/{name}"

    def new_database(self, template_url="/template1"):
        name = f"site_{next(self.numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as session:
            session.execute(f"CREATE DATABASE {name} TEMPLATE {template_url.rsplit('/', 1)[1]}")
        return self.url(name)

    def start(self):
        command = [self.programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-k", ""]
        self.process = subprocess.Popen(
            [*command, "-p", str(self.port)],
            cwd=self.folder,
            stderr=subprocess.DEVNULL,
            **self.run_as,
        )
        wait_until(self._answers, "PostgreSQL to start")

    def stop(self, *, crash=False):
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait()

    def close(self):
        self.stop(crash=True)
        shutil.rmtree(self.folder)

    def _answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


class RedisServer:
    def __init__(self):
        self.program = require("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port), "Redis to start")

    def flush(self):
        with Redis.from_url(self.url) as redis:
            redis.flushall()

    def stop(self):
        self.process.kill()
        self.process.wait()

    close = stop
