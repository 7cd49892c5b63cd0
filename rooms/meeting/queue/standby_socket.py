"""The socket that keeps a person in the queue while they play bots: /ws/rooms/CODE/queue/."""

from collections.abc import Callable
from functools import partial

from rooms.core.actions.lookup import find_room
from rooms.core.protocol.snapshots import Snapshot
from rooms.core.sockets.requests import Registry, Request
from rooms.meeting.queue import standby
from rooms.meeting.queue.frames import QueueFrame
from rooms.meeting.queue.snapshots import Views
from rooms.meeting.queue.sockets import PeopleOnly, QueueSocket
from rooms.meeting.queue.topic import in_queue_thread

requests = Registry()
requests.add(PeopleOnly)


@requests.add
class Accept(Request, tag="accept"):
    """Takes the match on offer. The game against bots waits to be resumed."""

    async def handle(self, socket: "StandbySocket") -> None:
        await in_queue_thread(standby.accept, socket.player)


@requests.add
class Decline(Request, tag="decline"):
    """Leaves the queue in all your tabs, whether or not a match is on offer."""

    async def handle(self, socket: "StandbySocket") -> None:
        await in_queue_thread(standby.decline, socket.player)


class StandbySocket(QueueSocket):
    requests = requests

    def find_topic(self) -> str:
        typed = self.scope["url_route"]["kwargs"]["code"]
        self.room_id = find_room(typed, player=self.player, address=self.player.address).pk
        return super().find_topic()

    def way_in(self) -> Callable[..., Snapshot]:
        return partial(standby.stand_by, room_id=self.room_id)

    def frame_in(self, views: Views) -> QueueFrame | None:
        return views.at_bots
