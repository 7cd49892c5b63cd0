"""Running database work from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import DatabaseError, connection

from accounts.lib.callers_context import CallersContext
from accounts.lib.refusals import DATABASE_OUTAGES, Unavailable
from rooms.core.store.refusals import Busy, is_contention

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThreads:
    """Runs work on `threads`, which others may share, with `most_at_once` jobs handed to them.

    Channels' own `database_sync_to_async` is one thread, which all work would share.
    """

    # How often any of them has found the database to be away.
    outages = 0

    def __init__(self, threads: ThreadPoolExecutor, most_at_once: int) -> None:
        self._threads = threads
        self._turns = asyncio.Semaphore(most_at_once)
        self._own_outages = 0

    async def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises `Unavailable` if the database is away, and `Busy` if a wait for a lock ran out."""
        job = partial(self._run, partial(work, *args, **kwargs), self._own_outages)
        async with self._turns:
            return await asyncio.wrap_future(self._threads.submit(CallersContext().run, job))

    def _run(self, work: Callable[[], T], outages_when_queued: int) -> T:
        # Each job waiting behind a silent database would otherwise wait seconds to find that out.
        if self._own_outages != outages_when_queued:
            raise Unavailable
        try:
            return _on_kept_connection(work)
        except DATABASE_OUTAGES as error:
            if is_contention(error):
                raise Busy from error
            self._own_outages += 1
            DatabaseThreads.outages += 1
            raise Unavailable from error


def _on_kept_connection(work: Callable[[], T]) -> T:
    """A thread keeps its connection, as the pool's check would cost every move a round trip."""
    if not settings.USES_SQLITE and _is_dropped():
        connection.close()
    try:
        return work()
    except DatabaseError:
        connection.close()  # Whatever state it was left in, the next work starts afresh.
        raise


def _is_dropped() -> bool:
    if (session := connection.connection) is None:
        return False
    try:
        with connection.wrap_database_errors:
            # Neither waits. Read twice: a closing server may send an error before the end of file.
            session.pgconn.consume_input()
            session.pgconn.consume_input()
    except DatabaseError:
        return True
    return False


def one_at_a_time() -> DatabaseThreads:
    """For work that all takes one lock, for which a second thread would only wait."""
    return DatabaseThreads(_shared, 1)


def _new_threads(name: str, count: int = 1) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, thread_name_prefix=name)


_shared = _new_threads("database", settings.DATABASE_THREADS)

in_database = DatabaseThreads(_shared, settings.DATABASE_THREADS)
# SQLite has one writer at a time. There a batch waits for one job of each other kind, at most.
in_commit_thread = DatabaseThreads(_shared if settings.USES_SQLITE else _new_threads("commit"), 1)
# Recognises the players of new sockets, so that a crowd of them does not stand ahead of other work.
in_admission_thread = DatabaseThreads(_new_threads("admission"), 32)
# A backlog of other work must not make the worker look dead.
in_heartbeat_thread = DatabaseThreads(_new_threads("heartbeat"), 1)
