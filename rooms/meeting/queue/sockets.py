"""The socket in the quick-match queue, /ws/queue/, and the frames that it takes."""

from collections.abc import Callable

import msgspec
from django.urls import reverse, set_script_prefix
from msgspec import UNSET

from accounts.web.context import site_origin
from rooms.core.actions import presence
from rooms.core.protocol.snapshots import Private, Snapshot
from rooms.core.sockets.base import RECONNECT, PlayerSocket
from rooms.core.sockets.requests import Registry, Request
from rooms.core.worker.batches import in_batch
from rooms.core.worker.threads import in_database
from rooms.core.worker.worker import worker
from rooms.meeting.queue import matchmaking, snapshots
from rooms.meeting.queue.frames import Matched, Passed, Playing, QueueFrame
from rooms.meeting.queue.topic import in_queue_thread

DONE = 1000

requests = Registry()


@requests.add
class Abandon(Request, tag="abandon"):
    """Leaves the game that `playing` named, and no other, and then tries to queue again."""

    # That frame's code. If it is given, and another game has been named since, none is left.
    code: str | None = None

    async def handle(self, socket: "QueueSocket") -> None:
        if isinstance(shown := socket.shown, Playing) and self.code in (None, shown.code):
            for change in await in_database(matchmaking.abandoning, shown.code, socket.player):
                await in_batch(change)
            await socket.join_queue()


@requests.add
class PlayBots(Request, tag="bots"):
    """Stops waiting, and plays bots."""

    async def handle(self, socket: "QueueSocket") -> None:
        await in_queue_thread(matchmaking.play_bots, socket.player)


@requests.add
class PeopleOnly(Request, tag="people_only"):
    """Keeps programs from your table, or lets them in again."""

    on: bool

    async def handle(self, socket: "QueueSocket") -> None:
        await in_queue_thread(matchmaking.choose_people_only, socket.player, is_chosen=self.on)
        socket.people_only = self.on


class QueueSocket(PlayerSocket):
    requests = requests

    def __init__(self) -> None:
        super().__init__()
        self.shown: QueueFrame | None = None
        self.people_only = False

    def find_topic(self) -> str:
        return snapshots.TOPIC

    async def arrive(self) -> None:
        await in_database(presence.check_socket_count, self.player)
        is_asked_for = b"people_only=true" in self.scope["query_string"].split(b"&")
        self.people_only = is_asked_for and not self.player.is_program
        await self.join_queue()

    async def join_queue(self) -> None:
        snapshot = await in_queue_thread(
            self.way_in(),
            player=self.player,
            socket_id=self.id,
            worker_id=worker.id,
            people_only=self.people_only,
        )
        await self.show({"snapshot": snapshot})

    def way_in(self) -> Callable[..., Snapshot]:
        return matchmaking.join_queue

    def frame_in(self, views: snapshots.Views) -> QueueFrame | None:
        return views.on_page

    async def present(self, snapshot: Snapshot, private: Private) -> None:
        frame = self.frame_in(msgspec.json.decode(private.view, type=snapshots.Views))
        if frame is None:
            await self.hang_up(RECONNECT)
        if isinstance(frame, Matched | Playing):
            frame.url = self._url(frame.code)
        if isinstance(frame, Playing):
            await self._describe(frame)
        if frame != self.shown:
            self.shown = frame
            await self.send_frame(frame)
        if isinstance(frame, Matched | Passed):
            await self.hang_up(DONE)

    async def miss_player(self, snapshot: Snapshot) -> None:
        await self.hang_up(RECONNECT)

    async def _describe(self, game: Playing) -> None:
        """Read once for each game, and not for each change to the queue."""
        if isinstance(self.shown, Playing) and self.shown.code == game.code:
            game.people, game.leaving = self.shown.people, self.shown.leaving
            return
        code, player = game.code, self.player
        game.people = await in_database(matchmaking.other_people_in, code, player) or UNSET
        game.leaving = await in_database(matchmaking.forfeit_of_leaving, code, player) or UNSET

    def _url(self, code: str) -> str:
        set_script_prefix(self.scope["root_path"])
        return site_origin(self.caller.request()) + reverse("room", args=[code])
