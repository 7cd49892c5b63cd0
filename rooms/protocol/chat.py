"""The frame that carries chat."""

from msgspec import Struct

from rooms.models import ChatLine
from rooms.protocol.frames import milliseconds


class Line(Struct):
    id: int
    player: int
    name: str
    text: str
    at: int


class Chat(Struct, tag="chat"):
    """The recent lines on connecting, and then each new one."""

    lines: list[Line]


def line_view(line: ChatLine) -> Line:
    return Line(line.number, line.player_id, line.name, line.text, milliseconds(line.said_at))
