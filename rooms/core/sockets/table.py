"""The socket at a table: /ws/rooms/CODE/."""

from dataclasses import replace
from typing import Protocol

from msgspec import Struct

from accounts.models import Player
from rooms.core.actions import presence
from rooms.core.actions.lookup import find_room
from rooms.core.features import features
from rooms.core.protocol.snapshots import Private, Snapshot
from rooms.core.protocol.state import encode_state
from rooms.core.sockets import table_requests
from rooms.core.sockets.base import RECONNECT, PlayerSocket
from rooms.core.sockets.requests import Request
from rooms.core.store.changes import Change, read_table
from rooms.core.table.seating import check_has_not_left
from rooms.core.table.table import Table, room_moved
from rooms.core.worker import arrivals
from rooms.core.worker.threads import in_database
from rooms.core.worker.worker import worker

FREE_RESENDS = 3


class Feed(Protocol):
    """A feature's own frames, which one socket is sent after the state."""

    def is_behind(self, snapshot: Snapshot) -> bool: ...

    async def catch_up(self, snapshot: Snapshot, private: Private) -> Struct | None: ...


class TableSocket(PlayerSocket):
    requests = table_requests.requests

    def __init__(self) -> None:
        super().__init__()
        self.feeds = {feed: feed() for feature in features for feed in feature.feeds}
        self.shown = (b"", b"")
        self.may_move = False
        self.free_resends = FREE_RESENDS

    def find_topic(self) -> str:
        typed = self.scope["url_route"]["kwargs"]["code"]
        room = find_room(typed, player=self.player, address=self.player.address)
        self.room_id, self.code = room.pk, room.code
        return self.room_id

    async def arrive(self) -> None:
        arrival = presence.arrival(
            room_id=self.room_id, player=self.player, socket_id=self.id, worker_id=worker.id
        )
        if self.scope["query_string"] == b"rejoin=false":
            arrival = _unless_left(self.player, arrival)
        snapshot = await arrivals.arrive(arrival)
        worker.hub.deliver(snapshot)
        await self.show({"snapshot": snapshot})

    def is_exempt_from_limit(self, request: Request) -> bool:
        """Whatever else a player has sent, they may make their move."""
        return isinstance(request, table_requests.Move) and self.may_move

    def refund_move(self, *, is_new: bool) -> None:
        """A move does not count against the socket's limit, nor do its first few resends."""
        self.free_resends = FREE_RESENDS if is_new else self.free_resends - 1
        if self.free_resends >= 0:
            self.allowance.refund()

    async def present(self, snapshot: Snapshot, private: Private) -> None:
        if snapshot.code != self.code:
            raise room_moved()
        parts, feeds = (snapshot.public, private.view), self.feeds.values()
        is_only_for_feeds = parts == self.shown and any(feed.is_behind(snapshot) for feed in feeds)
        self.shown, self.may_move = parts, private.may_move
        if not is_only_for_feeds:
            await self.send_encoded(encode_state(snapshot.version, *parts))
        for feed in feeds:
            if frame := await feed.catch_up(snapshot, private):
                await self.send_frame(frame)

    async def miss_player(self, snapshot: Snapshot) -> None:
        table = await in_database(read_table, self.room_id)
        table.check_code(self.code)
        table.member_of(self.player)  # Refuses with the reason, unless they have rejoined since.
        await self.hang_up(RECONNECT)


def _unless_left(player: Player, arrival: Change[Table]) -> Change[Table]:
    def arrive(table: Table) -> Table:
        check_has_not_left(table, player)
        return arrival.work(table)

    return replace(arrival, work=arrive)
