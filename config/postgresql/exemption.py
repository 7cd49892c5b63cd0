"""Lifting the time limits. It is apart from them so that a site on SQLite needs no psycopg."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

are_limits_on = ContextVar("are_limits_on", default=True)


@contextmanager
def without_time_limits() -> Iterator[None]:
    """For migrations, imports and the operator's other commands, which may take long."""
    token = are_limits_on.set(False)
    try:
        yield
    finally:
        are_limits_on.reset(token)
