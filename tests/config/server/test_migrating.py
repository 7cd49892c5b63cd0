"""Workers take turns to migrate, also behind PgBouncer, and only while none is running."""

import subprocess
import sys
from contextlib import ExitStack

import psycopg
import pytest

from config.server.migrating import MIGRATION_LOCK
from tests.support.client import start_pair
from tests.support.forms import query
from tests.support.pgbouncer import pgbouncer
from tests.support.server import ROOT, Server
from tests.support.waiting import wait_until

HOLD_THE_LOCK = """
from config.server.migrating import migration_lock
with migration_lock():
    print("held", flush=True)
    input()
"""
# The same code with one more app, which is in the working folder.
NEXT_VERSION = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from config import settings
settings.INSTALLED_APPS.append("next_version")
from config.cli import main
main()
"""
NEXT_MIGRATION = """
from django.db import migrations
class Migration(migrations.Migration):
    operations = [migrations.RunSQL("CREATE TABLE next_version (id int)")]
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
            # As a session could have left it. With nothing to migrate, it stops nobody.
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


def next_version_of(server):
    migrations = server.data_dir / "next_version" / "migrations"
    migrations.mkdir(parents=True, exist_ok=True)
    for package in (migrations, migrations.parent):
        (package / "__init__.py").touch()
    (migrations / "0001_initial.py").write_text(NEXT_MIGRATION)
    command = [sys.executable, "-c", NEXT_VERSION]
    return Server(server.data_dir, command=command, DATABASE_URL=server.environment["DATABASE_URL"])


@pytest.mark.parametrize(
    ("database", "step"), [("sqlite", "Stop it first"), ("postgresql", "Stop every worker first")]
)
def test_nothing_migrates_beside_a_running_worker(start_server, postgres, database, step):
    old = start_server(DATABASE_URL=postgres.new_database() if database == "postgresql" else "")
    start_pair(old)
    new = next_version_of(old)
    for command in (["migrate"], ["serve", "--port", "0"]):
        assert step in new.run(*command, cwd=new.data_dir, timeout=60).stderr
    assert query(old, "SELECT 1 FROM django_migrations WHERE app = 'next_version'") == []
    assert "next_version" in new.run("migrate", "--plan", cwd=new.data_dir).stdout
    assert old.run("migrate").returncode == 0


def test_after_a_stop_new_workers_start_together_and_an_old_one_is_refused(start_server, postgres):
    old = start_server(DATABASE_URL=postgres.new_database())
    start_pair(old)
    workers = [next_version_of(old) for _ in range(3)]
    old.kill()
    with ExitStack() as stack:
        for worker in workers:
            worker.launch()
            stack.push(worker)
        for worker in workers:
            worker.wait_until_up()
    for command in (["migrate"], ["serve", "--port", "0"]):
        assert "from a newer version" in old.run(*command, timeout=30).stderr
