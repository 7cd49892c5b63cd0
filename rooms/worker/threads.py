"""Running database work from the event loop."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

import psycopg
from django.conf import settings
from django.db import DatabaseError, connection

from accounts.lib.refusals import DATABASE_OUTAGES, Unavailable

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThreads:
    """Channels' own `database_sync_to_async` is one thread, which all work would share."""

    def __init__(self, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix="database")
        self.failures = 0

    async def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        # The context carries the caller's language.
        call = partial(contextvars.copy_context().run, _run, partial(work, *args, **kwargs))
        try:
            result: T = await asyncio.get_running_loop().run_in_executor(self._executor, call)
        except DATABASE_OUTAGES as error:
            self.failures += 1
            raise Unavailable from error
        return result


def _run(work: Callable[[], T]) -> T:
    """A thread keeps its connection, as the pool's check would cost every move a round trip."""
    if not settings.USES_SQLITE and _is_dropped(connection.connection):
        connection.close()
    try:
        return work()
    except DatabaseError:
        connection.close()  # Whatever state it was left in, the next work starts afresh.
        raise


def _is_dropped(session: psycopg.Connection | None) -> bool:
    try:
        if session is not None:
            # Neither waits. The first takes PostgreSQL's last words, if any, and the next the end.
            session.pgconn.consume_input()
            session.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False


in_database = DatabaseThreads(settings.DATABASE_THREADS)
# Batches of moves never wait behind other work. SQLite has one writer at a time in any case.
in_batch_thread = in_database if settings.USES_SQLITE else DatabaseThreads(1)
# New sockets are recognised here, so that a crowd of them does not stand ahead of moves.
at_the_door = DatabaseThreads(1)
