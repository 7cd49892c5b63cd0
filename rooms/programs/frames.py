"""The frame of the socket by which a program offers itself."""

from msgspec import Struct


class Invitations(Struct, tag="invitations"):
    """The rooms in which a host has seated you, by code. Open each one's socket, and play."""

    rooms: list[str]
