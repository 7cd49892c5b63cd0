"""Checks each connection that it takes from the pool.

The pool can do that itself, but it waits a second after one dead connection and two after the next.
When PostgreSQL has dropped them all, a request would time out beside a healthy database.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> psycopg.Connection:
        session: psycopg.Connection = super().get_new_connection(conn_params)
        if self.pool is None:
            return session
        for _ in range(self.pool.max_size):
            if _answers(session):
                break
            self.pool.putconn(session)  # It is discarded there, and replaced.
            session = super().get_new_connection(conn_params)
        return session


def _answers(session: psycopg.Connection) -> bool:
    try:
        ConnectionPool.check_connection(session)
    except psycopg.OperationalError:
        return False
    return True
