"""Bringing sockets to their table. Those of one room that wait at the same time share a change.

After a restart every player reconnects at once, and each room is then loaded once, and not once
for each of its players.
"""

from typing import Any

from accounts.lib.refusals import Refusal
from rooms.core.protocol.snapshots import Snapshot, table_snapshot
from rooms.core.store.changes import Change
from rooms.core.table.table import Table
from rooms.core.worker.batches import LARGEST_BATCH, in_batch
from rooms.core.worker.groups import Groups


async def arrive(arrival: Change[Table]) -> Snapshot:
    """An arrival must refuse before it alters the table, which it shares."""
    snapshot: Snapshot = await waiting(arrival, key=arrival.room_id)
    return snapshot


async def _arrive_all(arrivals: list[Change[Table]]) -> list[Any]:
    def work(table: Table) -> list[Table | Refusal]:
        return [_table_or_refusal(arrival, table) for arrival in arrivals]

    outcomes = await in_batch(Change(arrivals[0].room_id, work))
    table = next((outcome for outcome in outcomes if isinstance(outcome, Table)), None)
    snapshot = table and table_snapshot(table)
    return [outcome if isinstance(outcome, Refusal) else snapshot for outcome in outcomes]


def _table_or_refusal(arrival: Change[Table], table: Table) -> Table | Refusal:
    try:
        return arrival.context.run(arrival.work, table)
    except Refusal as refusal:
        return refusal


# Enough to fill the next batch, and few enough that a move does not wait behind a crowd.
waiting = Groups(_arrive_all, at_once=2 * LARGEST_BATCH)
