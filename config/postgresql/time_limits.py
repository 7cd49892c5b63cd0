"""How long anything may wait on PostgreSQL.

The server's limits are sent with each transaction, as PgBouncer keeps none for a session.
"""

import logging
from typing import Any, Self, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus

from config.postgresql.exemption import are_limits_on

logger = logging.getLogger(__name__)

T = TypeVar("T")

SERVER_LIMITS = {
    "lock_timeout": "3s",
    "statement_timeout": "4s",
    # Frees the rooms of a worker that freezes, or is cut off, in the middle of a transaction.
    "idle_in_transaction_session_timeout": "10s",
}
SET_LIMITS = "".join(f"SET LOCAL {name} = '{limit}'; " for name, limit in SERVER_LIMITS.items())


class TimeLimitedCursor(psycopg.ClientCursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        """A statement outside `atomic` is a transaction of its own, and so needs the limits too."""
        is_alone = self.connection.pgconn.transaction_status == TransactionStatus.IDLE
        if not (is_alone and are_limits_on.get()):
            return super().execute(query, params, **options)
        super().execute(SET_LIMITS + query, params, **options)
        return self.set_result(len(SERVER_LIMITS))


class TimeLimitedConnection(psycopg.Connection):
    """A frozen server enforces no limit, so the client has its own."""

    # Longer than `statement_timeout`, by which a live server has answered.
    answer_seconds: float = 5

    def begin(self) -> None:
        self._run(f"BEGIN; {SET_LIMITS}" if are_limits_on.get() else "BEGIN")

    def answers_at_once(self) -> bool:
        self.answer_seconds = 1
        try:
            self._run("")
        except psycopg.OperationalError:
            return False
        finally:
            del self.answer_seconds
        return True

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        """psycopg waits here for every answer."""
        try:
            return super().wait(gen, timeout=self.answer_seconds if are_limits_on.get() else None)
        except psycopg.errors.IdleInTransactionSessionTimeout as error:
            # This worker stalled, and its session was ended. It is an outage, and not a bug.
            raise psycopg.OperationalError(str(error)) from None
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
        # With no request to cancel the statement: giving up on one crashes PgBouncer 1.18.
        self.close()
        logger.error("PostgreSQL does not answer on an open connection, which is now closed.")
        raise psycopg.OperationalError("PostgreSQL does not answer.")

    def _run(self, statements: str) -> None:
        psycopg.Cursor(self).execute(statements, prepare=False)
