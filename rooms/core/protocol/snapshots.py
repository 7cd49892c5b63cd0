"""What is published after a change: enough for any worker to serve any socket, with no query."""

from datetime import datetime
from typing import Any

import msgspec

from rooms.core.features import features
from rooms.core.models import Away, Member, Phase
from rooms.core.protocol.state import encode_public
from rooms.core.protocol.table_view import own_view, public_view
from rooms.core.table.table import SettledTable, Table


class Private(msgspec.Struct):
    """One player's part of a snapshot."""

    # As JSON: for a room, the state's `you`.
    view: bytes
    revision: int
    may_move: bool = False
    muted: list[int] = []


class Snapshot(msgspec.Struct):
    # For a room, its id.
    topic: str
    version: int
    due_at: datetime | None
    # Encoded once for everyone.
    public: bytes
    # By player id. A socket that does not find its player here must check where it stands.
    private: dict[int, Private]
    code: str = ""
    extras: dict[str, Any] = {}

    def __repr__(self) -> str:
        return f"<Snapshot {self.topic} {self.version}>"  # Keeps hidden cards out of logs.


def table_snapshot(table: Table) -> Snapshot:
    table = SettledTable.of(table)
    room, extras = table.room, table.extras
    shown = {key: extras[key] for feature in features for key in feature.state_keys}
    return Snapshot(
        topic=room.pk,
        version=room.version,
        due_at=room.due_at,
        public=encode_public(public_view(table), shown),
        private={
            member.player.pk: _private(table, member, member.player.revision)
            for member in table.members
            if member.player and member.is_in_room and member.away != Away.REMOVED
            if room.phase != Phase.CLOSED
        },
        code=room.code,
        extras=extras,
    )


def _private(table: Table, member: Member, revision: int) -> Private:
    you = own_view(table, member)
    may_move = you.can_call or you.lowest_raise is not None
    return Private(msgspec.json.encode(you), revision, may_move, you.muted)
