"""The one way in which a room changes: lock it, change it, store it, commit, publish.

`locked_table` does that for one room. `make_together` does it for several in one transaction,
which is how a busy worker makes its moves: see `rooms.core.worker.batches`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from django.db import Error as DatabaseError
from django.db import OperationalError, connection, transaction

from accounts.lib.callers_context import CallersContext
from accounts.lib.refusals import Refusal
from game.rules import RuleError
from game.wording import in_words
from rooms.core.models import Room
from rooms.core.store import storage
from rooms.core.store.receipts import find_earlier_moves
from rooms.core.store.refusals import RoomSetAside, is_contention
from rooms.core.table.table import Table, room_unknown

T = TypeVar("T")

# Rooms in one query. Its SQL is kept for each number of them.
MOST_AT_ONCE = 32


@dataclass(frozen=True, eq=False)
class Change(Generic[T]):
    """Something to do to a table. It may be tried twice, of which at most one try is stored.

    Its work may read the database, and queues what it would write on the table.
    """

    room_id: str
    work: Callable[[Table], T]
    # For a move that a player sent. One already stored under it becomes `Table.earlier_move`.
    receipt: str | None = None
    # Whether it may try a room that is set aside, once that room's pause is over.
    retries_set_aside: bool = False
    context: CallersContext = field(default_factory=CallersContext)


@contextmanager
def locked_table(room_id: str) -> Iterator[Table]:
    """Whatever the block does to the table is stored and published. If it raises, nothing is."""
    with transaction.atomic():
        Room.objects.select_for_update(no_key=True).filter(pk=room_id).exists()
        loaded = _load_one(room_id)
        with rules_refusing():
            yield loaded.table
        storage.store([loaded])


def read_table(room_id: str) -> Table:
    """For a look only. Without the lock, its members may be a change ahead of its room."""
    return _load_one(room_id).table


def read_tables(room_ids: list[str]) -> list[Table]:
    """As `read_table`, without the rooms that are gone or set aside."""
    return [loaded.table for loaded in _load_many(room_ids)]


@contextmanager
def locked_tables(room_ids: list[str]) -> Iterator[list[Table]]:
    """For a change to one player in many rooms, which is not activity in them.

    Lock them first, with `refresh.lock_rooms`. Those that are set aside are left out.
    """
    loaded = _load_many(room_ids)
    yield [each.table for each in loaded]
    storage.store(loaded, is_activity=False)


def make_together(changes: Sequence[Change[Any]]) -> dict[Change[Any], Any]:
    """One change for each room. Gives each one's result or exception, once all are committed.

    So that none holds up the others, a room that is locked is left out. If the transaction meets
    any other lock, it gives up, and all are left out.
    """
    try:
        with transaction.atomic():
            _limit_waiting()
            return _make_all(changes)
    except OperationalError as error:
        if is_contention(error):
            return {}
        raise


@contextmanager
def rules_refusing() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise Refusal(error.code, in_words(error.phrase)) from None


def _limit_waiting() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '100ms'")


def _make_all(changes: Sequence[Change[Any]]) -> dict[Change[Any], Any]:
    locked = storage.lock_unless_locked([change.room_id for change in changes])
    fetched = storage.fetch([room.pk for room in locked])
    tables = {change: fetched[change.room_id] for change in changes if change.room_id in fetched}
    find_earlier_moves((t, change.receipt) for change, t in tables.items() if change.receipt)
    outcomes: dict[Change[Any], Any] = {}
    made = []
    for change, table in tables.items():
        try:
            loaded, outcomes[change] = change.context.run(_try, change, table)
        except DatabaseError:
            raise
        except Exception as error:  # It has written nothing, so the others can go on.
            outcomes[change] = error
        else:
            made.append(loaded)
    storage.store(made)
    for change in _without_a_room([change for change in changes if change not in tables]):
        outcomes[change] = change.context.run(room_unknown)
    return outcomes


def _try(change: Change[T], table: Table) -> tuple[storage.Loaded, T]:
    loaded = storage.load(table, retries_set_aside=change.retries_set_aside)
    with rules_refusing():
        return loaded, change.work(table)


def _without_a_room(changes: list[Change[Any]]) -> list[Change[Any]]:
    rooms = storage.fetch([change.room_id for change in changes])
    return [change for change in changes if change.room_id not in rooms]


def _load_one(room_id: str) -> storage.Loaded:
    if table := storage.fetch([room_id]).get(room_id):
        return storage.load(table)
    raise room_unknown()


def _load_many(room_ids: list[str]) -> list[storage.Loaded]:
    loaded = []
    for start in range(0, len(room_ids), MOST_AT_ONCE):
        fetched = storage.fetch(room_ids[start : start + MOST_AT_ONCE])
        for table in fetched.values():
            with suppress(RoomSetAside):
                loaded.append(storage.load(table))
    return loaded
