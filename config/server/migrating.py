"""Applying migrations, in one process at a time and only while no worker runs."""

from __future__ import annotations

import gc
import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from config.postgresql.exemption import without_time_limits
from config.server.secret_key import settle_key
from config.server.sqlite_file import database_file, sole_use_of

if TYPE_CHECKING:
    import psycopg

logger = logging.getLogger(__name__)

MIGRATION_LOCK = 0xB5_90CE  # Workers of every release must use this same number.
# Less than the time that deploy/bspoker@.service allows for a start.
LOCK_PATIENCE_SECONDS = 240
# A running worker stores a heartbeat each second, and a stopping one does for up to 5 s more.
QUIET_SECONDS, QUIET_TRIES = 3, 3


@without_time_limits()
def migrate() -> None:
    """On SQLite, the caller has the sole use of the file."""
    check_database()
    is_behind = has_migrations_to_apply()
    settle_key()
    if is_behind:
        with nullcontext() if settings.USES_SQLITE else migration_lock():
            if has_migrations_to_apply():  # Another worker may just have applied them.
                _check_no_worker_runs()
                _apply_migrations()


def _apply_migrations() -> None:
    """Each leaves a set of models behind, and a start has turned the collector off."""
    gc.freeze()
    gc.enable()
    call_command("migrate", interactive=False, verbosity=0)
    gc.collect()


@contextmanager
def workers_stopped() -> Iterator[None]:
    with sole_use_of(database_file()) if settings.USES_SQLITE else migration_lock():
        _check_no_worker_runs()
        yield


def has_migrations_to_apply() -> bool:
    executor = MigrationExecutor(connection)
    check_not_newer(executor.loader.applied_migrations)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def check_not_newer(applied: Iterable[tuple[str, str]]) -> None:
    if unknown := set(applied) - set(MigrationLoader(None).disk_migrations):
        raise CommandError(
            f"This data is from a newer version, which applied {'.'.join(min(unknown))}. "
            "Upgrade BS Poker here too, or restore a backup from before that upgrade."
        )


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


def _check_no_worker_runs() -> None:
    """By watching for a change, as a beat's age cannot tell a worker that has just stopped."""
    if settings.USES_SQLITE or "rooms_heartbeat" not in connection.introspection.table_names():
        return
    for _ in range(QUIET_TRIES):
        if before := _beats():
            time.sleep(QUIET_SECONDS)
        if _beats() <= before:
            return
    raise CommandError(
        "A worker is still running, and this would change the database under it. "
        "Stop every worker first, then run this again, and then start the others."
    )


def _beats() -> set[Any]:
    """In SQL, as the table may not match the model yet."""
    with connection.cursor() as cursor:
        return set(cursor.execute("SELECT beat_at FROM rooms_heartbeat").fetchall())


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
