"""The quick-match queue as each of its players is shown it."""

from collections.abc import Iterable
from datetime import datetime, timedelta

import msgspec

from accounts.models import Player
from rooms.models import Queue, Ticket
from rooms.protocol import queue as frames
from rooms.protocol.frames import milliseconds
from rooms.protocol.snapshots import Private, Snapshot

TOPIC = "queue"
TABLE_SIZE = 4
BOTS_OFFERED_AFTER = timedelta(seconds=15)


def waiting_players(tickets: Iterable[Ticket]) -> dict[Player, datetime]:
    """Each player once, however many tabs they have open, with when they came."""
    waiting: dict[Player, datetime] = {}
    for ticket in tickets:
        if ticket.room_id is None:
            waiting.setdefault(ticket.player, ticket.joined_at)
    return waiting


def queue_snapshot(queue: Queue, tickets: list[Ticket]) -> Snapshot:
    waiting = waiting_players(tickets)

    def view(ticket: Ticket) -> frames.QueueFrame:
        if ticket.room_id:  # The socket fills in the address, which depends on its request.
            return (frames.Playing if ticket.was_playing else frames.Matched)(ticket.room_id, "")
        bots_at = waiting[ticket.player] + BOTS_OFFERED_AFTER
        return frames.Queue(
            waiting=[frames.Waiter(p.name, p.kind, you=p == ticket.player) for p in waiting],
            table_size=TABLE_SIZE,
            starts_at=milliseconds(queue.starts_at) if queue.starts_at else None,
            bots_at=milliseconds(bots_at) if len(waiting) == 1 else None,
        )

    private = {
        t.player_id: Private(msgspec.json.encode(view(t)), t.player.revision) for t in tickets
    }
    return Snapshot(TOPIC, queue.version, queue.starts_at, public=b"", private=private)
