"""The engine on a real PostgreSQL, directly and through PgBouncer."""

from contextlib import closing, contextmanager

import psycopg
import pytest
from django.db import OperationalError, connections, transaction
from environ import Env

from config.postgresql.base import DatabaseWrapper
from config.postgresql.exemption import without_time_limits
from config.postgresql.time_limits import TimeLimitedConnection
from config.settings.storage import tuned_database
from tests.support.freezing import frozen_postgres, silenced_connections
from tests.support.pgbouncer import pgbouncer
from tests.support.server import Server
from tests.support.waiting import wait_until

ALIAS = "under_test"
LIMITS = (
    "SELECT current_setting('lock_timeout'), current_setting('statement_timeout'), "
    "current_setting('idle_in_transaction_session_timeout')"
)


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture(params=["directly", "through PgBouncer"])
def any_url(request, postgres, url):
    if request.param == "directly":
        yield url
    else:
        with pgbouncer(postgres) as through:
            yield through(url)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(TimeLimitedConnection, "answer_seconds", 1)


@pytest.fixture
def connect(django_db_blocker):
    @contextmanager
    def connect(url):
        config = tuned_database(Env.db_url_config(url))
        config = connections.configure_settings({"default": config})["default"]
        connections[ALIAS] = database = DatabaseWrapper(config, ALIAS)
        try:
            with django_db_blocker.unblock(), closing(database):
                yield database
        finally:
            database.close_pool()
            del connections[ALIAS]

    return connect


def ask(database, statement):
    with database.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone() if cursor.description else None


def test_each_transaction_and_lone_statement_has_limits_and_leaves_none_behind(connect, any_url):
    with connect(any_url) as database:
        with transaction.atomic(ALIAS):
            assert ask(database, LIMITS) == ("3s", "4s", "10s")
        assert ask(database, LIMITS) == ("3s", "4s", "10s")
        with without_time_limits():
            assert ask(database, LIMITS) == ("0", "0", "0")
            with transaction.atomic(ALIAS):
                assert ask(database, LIMITS) == ("0", "0", "0")


def test_a_transaction_still_commits_or_rolls_back_as_a_whole(connect, any_url):
    with connect(any_url) as database:
        ask(database, "CREATE TABLE cards (rank int)")
        with transaction.atomic(ALIAS):
            ask(database, "INSERT INTO cards VALUES (1)")
        with transaction.atomic(ALIAS):
            ask(database, "INSERT INTO cards VALUES (2)")
            transaction.set_rollback(True, ALIAS)
        database.close()
        assert ask(database, "SELECT array_agg(rank) FROM cards") == ([1],)


def test_a_lone_statement_gives_up_on_a_lock_and_its_connection_stays_usable(connect, url):
    with connect(url) as database, psycopg.connect(url) as holder:
        ask(database, "CREATE TABLE cards AS SELECT 1 AS rank")
        holder.execute("SELECT * FROM cards FOR UPDATE")
        with pytest.raises(OperationalError, match="lock timeout"):
            ask(database, "UPDATE cards SET rank = 2")
        holder.rollback()
        assert ask(database, "SELECT rank FROM cards FOR UPDATE") == (1,)


def test_without_limits_a_statement_may_take_long(connect, url, impatient):
    with connect(url) as database, without_time_limits():
        assert ask(database, "SELECT pg_sleep(1.2), 1") == ("", 1)


def test_a_wait_on_a_frozen_server_ends_and_is_logged(
    connect, any_url, postgres, impatient, caplog
):
    with connect(any_url) as database:
        ask(database, "SELECT 1")
        with frozen_postgres(postgres), pytest.raises(OperationalError, match="does not answer"):
            ask(database, "SELECT 1")
        assert "PostgreSQL does not answer" in caplog.text
        database.close()
        assert ask(database, "SELECT 1") == (1,)


def test_one_silent_connection_is_enough_to_replace_the_whole_pool(connect, url, caplog):
    with connect(url) as database:
        database.pool.open()
        database.pool.resize(min_size=6, max_size=6)
        database.pool.wait()
        with silenced_connections(url):
            assert ask(database, "SELECT 1") == (1,)
    assert caplog.text.count("PostgreSQL does not answer") == 1


def test_the_operators_commands_have_no_limits(tmp_path, url):
    in_a_transaction = f"""
from django.db import connection, transaction
with transaction.atomic():
    print(*connection.cursor().execute("{LIMITS}").fetchone())
"""
    assert Server(tmp_path, DATABASE_URL=url).shell(in_a_transaction) == "0 0 0"


def test_a_transaction_that_was_ended_for_stalling_counts_as_an_outage(connect, url):
    with connect(url) as database, psycopg.connect(url, autocommit=True) as other:

        def stall():
            ask(database, "SET LOCAL idle_in_transaction_session_timeout = 50")
            pid = database.connection.info.backend_pid
            find = f"SELECT 1 FROM pg_stat_activity WHERE pid = {pid}"
            wait_until(lambda: not other.execute(find).fetchone(), "the session to be ended")
            ask(database, "SELECT 1")

        with pytest.raises(OperationalError):
            transaction.atomic(ALIAS)(stall)()
