"""The socket in the quick-match queue: /ws/queue/."""

from django.urls import reverse, set_script_prefix

from accounts.web.context import site_origin
from rooms.actions import matchmaking, presence
from rooms.protocol.frames import Json
from rooms.protocol.snapshots import Private, Snapshot
from rooms.sockets.base import RECONNECT, PlayerSocket
from rooms.sockets.requests import Request
from rooms.worker.threads import in_database
from rooms.worker.worker import worker

DONE = 1000


class QueueSocket(PlayerSocket):
    shapes = dict.fromkeys(["abandon", "bots", "ping"], Request)

    def __init__(self) -> None:
        super().__init__()
        self.shown: Json | None = None

    def find_topic(self) -> str:
        return matchmaking.TOPIC

    async def arrive(self) -> None:
        await in_database(presence.check_socket_count, self.player)
        await self._enter()

    async def handle(self, request: Request) -> None:
        if request.type == "bots":
            await in_database(matchmaking.play_bots, self.player)
        elif self.shown and self.shown["type"] == "playing":
            await in_database(matchmaking.abandon_games, self.player)
            await self._enter()

    async def present(self, snapshot: Snapshot, private: Private) -> None:
        view = private.view
        if view != self.shown:
            self.shown = view
            await self.send_frame(
                view | ({"url": self._url(view["code"])} if "code" in view else {})
            )
        if view["type"] == "matched":
            await self.hang_up(DONE)

    async def miss_player(self, snapshot: Snapshot) -> None:
        await self.hang_up(RECONNECT)

    async def _enter(self) -> None:
        snapshot = await in_database(
            matchmaking.enter, player=self.player, socket_id=self.id, worker_id=worker.id
        )
        await self.show({"snapshot": snapshot})

    def _url(self, code: str) -> str:
        set_script_prefix(self.scope["root_path"])
        return site_origin(self.caller.request()) + reverse("room", args=[code])
