"""The socket on which a program waits for seats: /ws/program/."""

from rooms.core.protocol.snapshots import Private, Snapshot
from rooms.core.sockets.base import PlayerSocket
from rooms.core.sockets.requests import Registry
from rooms.core.worker.threads import in_database
from rooms.core.worker.worker import worker
from rooms.programs import availability


class ProgramSocket(PlayerSocket):
    requests = Registry()

    def find_topic(self) -> str:
        return availability.topic_of(self.player.pk)

    async def arrive(self) -> None:
        snapshot = await in_database(
            availability.make_available, program=self.player, socket_id=self.id, worker_id=worker.id
        )
        worker.hub.deliver(snapshot)
        await self.show({"snapshot": snapshot})

    async def present(self, snapshot: Snapshot, private: Private) -> None:
        await self.send_encoded(private.view)
