from collections.abc import Collection
from uuid import UUID

from django.urls import path

from rooms.core.features import Feature
from rooms.core.protocol.snapshots import Snapshot
from rooms.core.worker.threads import in_database
from rooms.core.worker.topics import Topic
from rooms.programs import availability, views
from rooms.programs.frames import Invitations
from rooms.programs.sockets import ProgramSocket


class ProgramTopic(Topic):
    def has(self, name: str) -> bool:
        return name.startswith(availability.TOPIC_PREFIX)

    def stored_versions(self, names: Collection[str]) -> dict[str, int]:
        return availability.stored_versions(names)

    async def stored_snapshot(self, name: str) -> Snapshot:
        return await in_database(availability.current_snapshot, availability.program_of(name))

    async def depart(self, name: str, socket_id: UUID) -> None:
        await in_database(availability.withdraw, socket_id)


class Programs(Feature):
    urls = [
        path("api/programs", views.available, name="api-programs"),
        path("api/rooms/<code>/programs", views.seat, name="api-room-programs"),
    ]
    sockets = {"ws/program/": ProgramSocket.as_asgi()}
    frames = [Invitations]
    topics = [ProgramTopic()]


feature = Programs()
