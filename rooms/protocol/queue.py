"""The frames of the quick-match socket."""

from msgspec import UNSET, Struct, UnsetType

from rooms.protocol.state import PersonKind


class Waiter(Struct):
    name: str
    kind: PersonKind
    you: bool


class Queue(Struct, tag="queue"):
    """Who is waiting for your table."""

    waiting: list[Waiter]
    table_size: int
    starts_at: int | None
    bots_at: int | None


class _RoomLink(Struct):
    code: str
    url: str


class Matched(_RoomLink, tag="matched"):
    """You have a seat, and the game has begun."""


class Playing(_RoomLink, tag="playing"):
    """You are not queued, as you have a game in progress."""

    # The names of the other people in it. Left out where there are only bots.
    people: list[str] | UnsetType = UNSET


QueueFrame = Queue | Matched | Playing
