"""What is published after a change: enough for any worker to serve any socket, with no query."""

from datetime import datetime

import msgspec

from rooms.chat.frames import Line, line_view
from rooms.core.models import Away, Member, Phase
from rooms.core.protocol.table_view import own_view, public_view
from rooms.core.table.table import Table


class Private(msgspec.Struct):
    """One player's part of a snapshot."""

    # As JSON: a state's `you`, or a frame of the queue.
    view: bytes
    revision: int
    may_move: bool = False
    muted: list[int] = []
    # In the queue: the frame for their sockets at a bot table.
    standby_view: bytes = b""


class Snapshot(msgspec.Struct):
    # A room's code, or the queue's name.
    topic: str
    version: int
    due_at: datetime | None
    # Encoded once for everyone.
    public: bytes
    # By player id. A socket that does not find its player here must check where it stands.
    private: dict[int, Private]
    last_line: int = 0
    new_lines: list[Line] = []

    def __repr__(self) -> str:
        return f"<Snapshot {self.topic} {self.version}>"  # Keeps hidden cards out of logs.


def table_snapshot(table: Table) -> Snapshot:
    room = table.room
    return Snapshot(
        topic=room.code,
        version=room.version,
        due_at=room.due_at,
        public=msgspec.json.encode(public_view(table)),
        private={
            member.player.pk: _private(table, member, member.player.revision)
            for member in table.members
            if member.player and member.is_in_room and member.away != Away.REMOVED
            if room.phase != Phase.CLOSED
        },
        last_line=room.last_line,
        new_lines=[line_view(line) for line in table.new_lines],
    )


def _private(table: Table, member: Member, revision: int) -> Private:
    you = own_view(table, member)
    may_move = you.can_call or you.lowest_raise is not None
    return Private(msgspec.json.encode(you), revision, may_move, you.muted)
