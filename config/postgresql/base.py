"""Django's engine, on a pool of time-limited connections."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

from config.postgresql.time_limits import TimeLimitedConnection, TimeLimitedCursor


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> TimeLimitedConnection:
        """Checks each connection that it takes from the pool.

        The pool can do that itself, but it pauses ever longer after each dead one. When PostgreSQL
        has dropped them all, a request would time out beside a healthy database.
        """
        session: TimeLimitedConnection = super().get_new_connection(conn_params)
        if self.pool is None:  # Django's own connection, for creating the tests' database.
            return session
        for _ in range(self.pool.max_size):
            if session.answers_at_once():
                break
            was_silent = not session.broken
            if was_silent:
                self.pool.drain()  # Finding out about each of the others would take a second.
            self.pool.putconn(session)  # It is discarded there, and replaced.
            session = super().get_new_connection(conn_params)
            if was_silent:
                break
        session.cursor_factory = TimeLimitedCursor
        return session

    def _start_transaction_under_autocommit(self) -> None:
        """`atomic` calls this where an engine has it, and otherwise lets psycopg say BEGIN."""
        with self.wrap_database_errors:
            self.connection.begin()
