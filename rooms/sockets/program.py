"""The socket by which a program offers itself for play: /ws/program/."""

from rooms.actions import program_offers
from rooms.protocol.snapshots import Private, Snapshot
from rooms.sockets.base import PlayerSocket
from rooms.sockets.requests import Registry
from rooms.worker.threads import in_database
from rooms.worker.worker import worker


class ProgramSocket(PlayerSocket):
    requests = Registry()

    def find_topic(self) -> str:
        return program_offers.topic_of(self.player.pk)

    async def arrive(self) -> None:
        snapshot = await in_database(
            program_offers.offer, program=self.player, socket_id=self.id, worker_id=worker.id
        )
        worker.hub.deliver(snapshot)
        await self.show({"snapshot": snapshot})

    async def present(self, snapshot: Snapshot, private: Private) -> None:
        await self.send_encoded(private.view)
