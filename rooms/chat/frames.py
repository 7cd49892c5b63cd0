"""The frame that carries chat."""

from msgspec import Struct

from rooms.chat.models import ChatLine
from rooms.core.protocol.frames import milliseconds


class Line(Struct):
    id: int
    player: int
    name: str
    text: str
    at: int


class Chat(Struct, tag="chat"):
    """The recent lines on connecting, and then each new one."""

    lines: list[Line]
    # In answer to `chat_history`: these replace all the lines that the client holds.
    whole: bool = False


def line_view(line: ChatLine) -> Line:
    """Under the author's present name. Only moderators see the one that it was said under."""
    author = line.player
    return Line(line.number, author.pk, author.name, line.text, milliseconds(line.said_at))
