"""What happens before a server listens: claim the data, check the services, migrate."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout
from redis import AuthenticationError

from config.server.health import redis_problem
from rooms.worker.heartbeat import has_peer_with_other_secret

logger = logging.getLogger(__name__)

MIGRATION_LOCK = 0xB5_90CE  # Any number, so long as every worker uses the same.


@contextmanager
def prepared_site() -> Iterator[None]:
    file = connection.settings_dict["NAME"]
    with sole_use_of(file) if settings.USES_SQLITE else nullcontext():
        _check_redis()
        migrate()
        _check_secret()
        connection.close()
        yield


def migrate() -> None:
    with _one_worker_at_a_time():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)


def explain_database_failure() -> None:
    """Raises a CommandError if PostgreSQL is out of reach."""
    if not settings.USES_SQLITE:
        _direct_session().close()


@contextmanager
def sole_use_of(file: str) -> Iterator[None]:
    lock = FileLock(f"{file}.lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise CommandError(
            f"Another server is already using {file}, and SQLite takes only one. Stop it, give "
            "this one its own BSPOKER_DATA_DIR, or set DATABASE_URL and REDIS_URL to run several."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _one_worker_at_a_time() -> Iterator[None]:
    if settings.USES_SQLITE:
        yield
        return
    with _direct_session() as session:
        # Not a blocking wait: CREATE INDEX CONCURRENTLY would wait for that in turn.
        ask = f"SELECT pg_try_advisory_lock({MIGRATION_LOCK})"
        while session.execute(ask).fetchone() != (True,):
            time.sleep(0.1)
        yield


def _direct_session() -> psycopg.Connection:
    """Outside the pool, which would hide why it cannot connect."""
    try:
        session = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise CommandError(
            f"Cannot use the database in DATABASE_URL. Check the URL, and that PostgreSQL is "
            f"running and has that user and database. It said: {error}"
        ) from None
    if (encoding := session.info.parameter_status("server_encoding")) != "UTF8":
        session.close()
        raise CommandError(
            f"The database in DATABASE_URL is in {encoding}, which cannot hold every name. "
            "Create it with: createdb --encoding UTF8 --locale C --template template0"
        )
    return session


def _check_redis() -> None:
    problem = redis_problem()
    if isinstance(problem, AuthenticationError):
        raise CommandError(f"Redis refused the password in REDIS_URL. It said: {problem}")
    if problem:
        # Games go on without Redis, so a restart during its outage must not fail.
        logger.warning("Redis is not answering; check REDIS_URL. It said: %s", problem)


def _check_secret() -> None:
    if not settings.USES_SQLITE and has_peer_with_other_secret():
        raise CommandError(
            "A running worker has a different secret key, so the two would sign each other's "
            "players out. Give every worker the same BSPOKER_SECRET_KEY."
        )
