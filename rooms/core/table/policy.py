"""The kinds of room. Nothing else asks for a room's `mode`, except to show it."""

from dataclasses import dataclass
from datetime import timedelta

from rooms.core.models import Room


@dataclass(frozen=True, kw_only=True)
class RoomKind:
    # Whether anyone with the link may take a free seat between games.
    seats_newcomers: bool
    has_host: bool
    offers_rematch: bool
    # The turn clock among people, until a host chooses another.
    turn_seconds: int
    # Neither of these holds for one person against bots.
    is_rated: bool
    is_public: bool
    # How long the room stays open without a change: in use, and with no game and nobody there.
    idle_life: timedelta = timedelta(hours=24)
    empty_life: timedelta = timedelta(hours=2)


KINDS: dict[str, RoomKind] = {
    Room.Mode.PRIVATE: RoomKind(
        seats_newcomers=True,
        has_host=True,
        offers_rematch=True,
        turn_seconds=60,
        is_rated=False,
        is_public=False,
    ),
    Room.Mode.QUICK: RoomKind(
        seats_newcomers=False,
        has_host=False,
        offers_rematch=False,
        turn_seconds=30,
        is_rated=True,
        is_public=True,
    ),
}
