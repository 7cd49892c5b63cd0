"""The one way in which a room changes: lock it, change it, store it, commit, publish.

`locked_table` does that for one room. `make_together` does it for several in one transaction,
which is how a busy worker makes its moves: see `rooms.worker.batches`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

from django.db import OperationalError, connection, transaction
from django.db.models import Q, QuerySet
from psycopg.errors import DeadlockDetected, LockNotAvailable

from accounts.lib.compiled_queries import compiled
from accounts.lib.refusals import Refusal
from game.models import PlayedMove
from game.rules import RuleError
from game.wording import in_words
from rooms.store import storage
from rooms.table.table import Table, room_unknown

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Change(Generic[T]):
    """Something to do to a table. It may be tried twice, of which at most one try is stored.

    Its work may read the database, and queues what it would write on the table.
    """

    code: str
    work: Callable[[Table], T]
    # For a move that a player sent. One already stored under it becomes `Table.earlier_move`.
    receipt: str | None = None
    # This carries the language of a refusal.
    context: Context = field(default_factory=copy_context)


@contextmanager
def locked_table(code: str) -> Iterator[Table]:
    """Whatever the block does to the table is stored and published. If it raises, nothing is."""
    with transaction.atomic():
        loaded = _load_one(code, storage.waiting_for_locks)
        with rules_refusing():
            yield loaded.table
        storage.store([loaded])


def read_table(code: str) -> Table:
    """For a look only. Without the lock, its members may be a change ahead of its room."""
    return _load_one(code, storage.without_locks).table


def make_alone(change: Change[T]) -> T:
    with locked_table(change.code) as table:
        _find_earlier_moves({change: table})
        return change.work(table)


def make_together(changes: Sequence[Change[Any]]) -> dict[Change[Any], Any]:
    """One change for each room. Gives each one's result or refusal, once all are committed.

    So that none holds up the others, a room that is locked is left out. If the transaction meets
    any other lock, it gives up, and all are left out.
    """
    try:
        with transaction.atomic():
            _limit_waiting()
            return _make_all(changes)
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable | DeadlockDetected):
            return {}
        raise


@contextmanager
def rules_refusing() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise Refusal(error.code, in_words(error.phrase)) from None


def _limit_waiting() -> None:
    """The second limit frees the batch's rooms if this worker freezes, or is cut off."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SET LOCAL lock_timeout = '100ms'; "
                "SET LOCAL idle_in_transaction_session_timeout = '10s'"
            )


def _make_all(changes: Sequence[Change[Any]]) -> dict[Change[Any], Any]:
    loaded = storage.load([change.code for change in changes], storage.skipping_locked)
    tables = {change: loaded[change.code].table for change in changes if change.code in loaded}
    _find_earlier_moves(tables)
    outcomes = {change: change.context.run(_try, change, table) for change, table in tables.items()}
    made = [change for change, outcome in outcomes.items() if not isinstance(outcome, Refusal)]
    storage.store(loaded[change.code] for change in made)
    return outcomes


def _try(change: Change[T], table: Table) -> T | Refusal:
    try:
        with rules_refusing():
            return change.work(table)
    except Refusal as refusal:
        return refusal


def _load_one(code: str, query: storage.RoomQuery) -> storage.Loaded:
    if loaded := storage.load([code], query).get(code):
        return loaded
    raise room_unknown()


def _find_earlier_moves(tables: dict[Change[Any], Table]) -> None:
    asking = {
        table.room.game_id: (change.receipt, table)
        for change, table in tables.items()
        if change.receipt and table.room.game_id
    }
    if asking:
        for move in _sent_moves(list(asking), [receipt for receipt, _ in asking.values()]):
            asking[move.game_id][1].earlier_move = move


@compiled
def _sent_moves(games: list[str], receipts: list[str]) -> QuerySet[PlayedMove]:
    pairs = (Q(game=game, receipt=receipt) for game, receipt in zip(games, receipts, strict=True))
    return PlayedMove.objects.filter(reduce(or_, pairs)).order_by()
