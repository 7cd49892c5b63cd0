"""What sockets follow, such as a room. Each has a name, a version and a snapshot."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from rooms.core.protocol.snapshots import Snapshot


class Topic:
    """One kind of them. The methods that are not `async` run on a database thread."""

    def stored_versions(self, names: Collection[str]) -> dict[str, int]:
        raise NotImplementedError

    async def stored_snapshot(self, name: str) -> Snapshot:
        raise NotImplementedError

    async def depart(self, name: str, socket_id: UUID) -> None:
        """Stores that a socket has closed."""
        raise NotImplementedError

    async def drop_worker(self, worker_id: UUID) -> None:
        """Does what a dead worker's sockets would have done. If it refuses, it is asked again."""

    def overdue(self) -> list[str]:
        """The names of those whose deadline has come."""
        return []

    async def act_on_deadline(self, name: str, worker_id: UUID) -> None:
        """Any worker may, and doing it twice must do nothing."""

    def adopt_earlier_time(self, now: datetime) -> None:
        """The wall clock has been put back."""

    def has(self, name: str) -> bool:
        """Whether the name is of this kind. Rooms have those that no other kind has."""
        return True
