"""The frame of the socket on which a program waits for seats."""

from msgspec import Struct


class Invitations(Struct, tag="invitations"):
    """The rooms in which a host has seated you, by code. Open each one's socket, and play."""

    rooms: list[str]
