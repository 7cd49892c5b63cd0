"""Applying migrations as a worker starts, one worker at a time."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

if TYPE_CHECKING:
    import psycopg

logger = logging.getLogger(__name__)

MIGRATION_LOCK = 0xB5_90CE  # Workers of every release must use this same number.
# Less than the time that deploy/bspoker@.service allows for a start.
LOCK_PATIENCE_SECONDS = 240


def migrate() -> None:
    check_database()
    if _has_migrations_to_apply():
        with nullcontext() if settings.USES_SQLITE else migration_lock():
            if _has_migrations_to_apply():
                call_command("migrate", interactive=False, verbosity=0)


def check_database() -> None:
    """Raises a CommandError that says why, if PostgreSQL cannot be used."""
    if not settings.USES_SQLITE:
        _direct_session().close()


@contextmanager
def migration_lock() -> Iterator[None]:
    """The lock is a transaction's: behind PgBouncer, a session's would outlive its worker."""
    with _direct_session() as session, session.transaction():
        session.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        if not _try_lock(session):
            logger.warning("Waiting for another worker's migrations. %s", _describe_holder(session))
            _wait_for_lock(session)
        yield


def _has_migrations_to_apply() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _try_lock(session: psycopg.Connection) -> bool:
    ask = f"SELECT pg_try_advisory_xact_lock({MIGRATION_LOCK})"
    return session.execute(ask).fetchone() == (True,)


def _wait_for_lock(session: psycopg.Connection) -> None:
    """By polling, as the holder's CREATE INDEX CONCURRENTLY would wait for a blocked query."""
    deadline = time.monotonic() + LOCK_PATIENCE_SECONDS
    while not _try_lock(session):
        if time.monotonic() > deadline:
            raise CommandError(f"Gave up waiting for a worker. {_describe_holder(session)}")
        time.sleep(0.1)


def _describe_holder(session: psycopg.Connection) -> str:
    holder = session.execute(
        f"SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = {MIGRATION_LOCK} "
        "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    ).fetchone()
    if holder is None:
        return "They have just ended."
    return f"If none is migrating, free the lock with: SELECT pg_terminate_backend({holder[0]})"


def _direct_session() -> psycopg.Connection:
    """Outside the pool, which would hide why it cannot connect."""
    import psycopg  # SQLite needs none.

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
