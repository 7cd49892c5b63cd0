"""Running database work from the event loop."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import connection

from accounts.refusals import DATABASE_OUTAGES, Unavailable

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThreads:
    """Channels' own `database_sync_to_async` is one thread, where one slow room holds up all."""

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
    try:
        return work()
    finally:
        if not settings.USES_SQLITE:
            connection.close()  # Back to the pool, which checks it before its next use.


in_database = DatabaseThreads(settings.DATABASE_THREADS)
