"""The socket in the quick-match queue: /ws/queue/."""

from django.urls import reverse, set_script_prefix

from accounts.context import site_origin
from rooms import matchmaking
from rooms.database import in_database
from rooms.snapshots import Private, Snapshot
from rooms.sockets.base import RECONNECT, PlayerSocket
from rooms.sockets.requests import Request
from rooms.worker import worker

DONE = 1000


class QueueSocket(PlayerSocket):
    shapes = dict.fromkeys(["abandon", "bots", "ping"], Request)

    def __init__(self) -> None:
        super().__init__()
        self.is_queued = False

    def find_topic(self) -> str:
        return matchmaking.TOPIC

    async def arrive(self) -> None:
        entry = await in_database(
            matchmaking.enter, player=self.player, socket_id=self.id, worker_id=worker.id
        )
        if isinstance(entry, str):
            await self._send_room("playing", entry)
        else:
            self.is_queued = True
            await self.show({"snapshot": entry})

    async def handle(self, request: Request) -> None:
        if request.type == "bots":
            await in_database(matchmaking.play_bots, self.player)
        elif not self.is_queued:
            await in_database(matchmaking.abandon_games, self.player)
            await self.arrive()

    async def show(self, event: dict[str, Snapshot]) -> None:
        if self.is_queued:
            await super().show(event)

    async def present(self, snapshot: Snapshot, private: Private) -> None:
        if private.view["type"] != "matched":
            await self.send_frame(private.view)
            return
        await self._send_room("matched", private.view["code"])
        await self.hang_up(DONE)

    async def miss_player(self, snapshot: Snapshot) -> None:
        await self.hang_up(RECONNECT)

    async def _send_room(self, frame_type: str, code: str) -> None:
        set_script_prefix(self.scope["root_path"])
        url = site_origin(self.caller.request()) + reverse("room", args=[code])
        await self.send_frame({"type": frame_type, "code": code, "url": url})
