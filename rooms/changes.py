"""The one way in which a room changes: lock it, change it, store it, commit, publish.

`locked_table` does that for one room. `make_together` does it for several in one transaction,
which is how a busy worker makes its moves: see `rooms.batches`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from accounts.prepared import prepared
from accounts.refusals import Refusal
from game.models import PlayedMove
from game.rules import RuleError
from rooms import storage
from rooms.table import Table, room_unknown

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Change(Generic[T]):
    """`work` may share its transaction, so if it refuses, it must not have written anything."""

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
        with _rules_refusing():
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

    Rooms that somebody else has locked are left out, so that they hold up no others.
    """
    outcomes: dict[Change[Any], Any] = {}
    with transaction.atomic():
        loaded = storage.load([change.code for change in changes], storage.skipping_locked)
        tables = {change: loaded[change.code].table for change in changes if change.code in loaded}
        _find_earlier_moves(tables)
        for change, table in tables.items():
            try:
                outcomes[change] = change.context.run(_work, change, table)
            except Refusal as refusal:
                outcomes[change] = refusal
                del loaded[change.code]
        storage.store(loaded.values())
    return outcomes


def _load_one(code: str, query: storage.RoomQuery) -> storage.Loaded:
    if loaded := storage.load([code], query).get(code):
        return loaded
    raise room_unknown()


def _work(change: Change[T], table: Table) -> T:
    with _rules_refusing():
        return change.work(table)


@contextmanager
def _rules_refusing() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise Refusal(error.code, error.phrase.render(gettext)) from None


def _find_earlier_moves(tables: dict[Change[Any], Table]) -> None:
    asking = {
        table.room.game_id: (change.receipt, table)
        for change, table in tables.items()
        if change.receipt and table.room.game_id
    }
    if asking:
        for move in _sent_moves(list(asking), [receipt for receipt, _ in asking.values()]):
            asking[move.game_id][1].earlier_move = move


@prepared
def _sent_moves(games: list[str], receipts: list[str]) -> QuerySet[PlayedMove]:
    pairs = (Q(game=game, receipt=receipt) for game, receipt in zip(games, receipts, strict=True))
    return PlayedMove.objects.filter(reduce(or_, pairs)).order_by()
