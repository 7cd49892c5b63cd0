"""Workers take turns to migrate, also behind PgBouncer."""

import subprocess
from contextlib import ExitStack

import psycopg
import pytest

from config.server.migrating import MIGRATION_LOCK
from tests.support.client import start_pair
from tests.support.pgbouncer import pgbouncer
from tests.support.server import Server
from tests.support.waiting import wait_until

HOLD_THE_LOCK = """
from config.server.migrating import migration_lock
with migration_lock():
    print("held", flush=True)
    input()
"""


@pytest.fixture
def pooled(postgres):
    with pgbouncer(postgres) as through:
        yield through


def test_behind_pgbouncer_a_start_says_what_it_waits_for_and_a_killed_holder_frees_it(
    new_server, postgres, pooled
):
    url = postgres.new_database()
    server = new_server(DATABASE_URL=pooled(url))
    holder = subprocess.Popen(
        [*server.command, "shell", "--verbosity", "0", "--command", HOLD_THE_LOCK],
        env=server.environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    with holder, ExitStack() as stack:
        stack.callback(holder.kill)
        assert holder.stdout.readline() == b"held\n"
        with psycopg.connect(url, autocommit=True) as session:
            # This waits for every older snapshot, so the lock's transaction must hold none.
            session.execute("SET statement_timeout = '20s'; CREATE TABLE cards (rank int)")
            session.execute("CREATE INDEX CONCURRENTLY ON cards (rank)")
        server.launch()
        stack.push(server)
        wait_until(lambda: "pg_terminate_backend" in server.log, "the reason for the wait")
        assert "BS Poker is at" not in server.log

        holder.kill()

        server.wait_until_up()
        mover, _ = start_pair(server)
        assert mover.move("pair:K")["turn"] == 1
        server.terminate()
        with psycopg.connect(url) as session:
            # As a released worker could have left it. With nothing to migrate, it stops nobody.
            ask = f"SELECT pg_try_advisory_lock({MIGRATION_LOCK})"
            assert session.execute(ask).fetchone() == (True,)
            server.start()


def test_a_lock_that_is_never_freed_ends_the_start_with_the_way_to_free_it(tmp_path, postgres):
    url = postgres.new_database()
    impatient = "from config.server import migrating as m; m.LOCK_PATIENCE_SECONDS = 0; m.migrate()"
    with psycopg.connect(url) as holder:
        holder.execute(f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
        done = Server(tmp_path, DATABASE_URL=url).run("shell", "--command", impatient)
        assert done.returncode == 1
        assert f"pg_terminate_backend({holder.info.backend_pid})" in done.stderr
