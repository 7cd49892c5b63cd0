"""What all frames from a client share, and reading them."""

from typing import Annotated, Any, ClassVar, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.lib.refusals import Refusal
from accounts.web.api import decode
from game.rules.errors import quoted
from rooms.core.protocol.frames import Pong, milliseconds

RowId = Annotated[int, Meta(ge=0, le=2**63 - 1)]
FrameId = Annotated[str, Meta(min_length=1, max_length=64, pattern=r"^[^\x00]*$")] | RowId


class Envelope(Struct):
    """Read first, so that an error in the rest of a frame can still name its id."""

    type: str = ""
    id: FrameId | None = None


class Request(Struct, kw_only=True):
    id: FrameId | None = None

    async def handle(self, socket: Any) -> None:
        """Returns once the request has taken effect, or raises a `Refusal`."""
        raise NotImplementedError


class Ping(Request, tag="ping"):
    """Is answered by `pong`."""

    async def handle(self, socket: Any) -> None:
        await socket.send_frame(Pong(milliseconds(timezone.now())))


RequestType = TypeVar("RequestType", bound=type[Request])


class Registry:
    """The requests that one kind of socket takes."""

    # Those of every kind of socket.
    all_types: ClassVar[dict[str, type[Request]]] = {}

    def __init__(self) -> None:
        self.by_type: dict[str, type[Request]] = {}
        self.add(Ping)

    def add(self, request_type: RequestType) -> RequestType:
        tag = str(request_type.__struct_config__.tag)
        self.by_type[tag] = self.all_types[tag] = request_type
        return request_type

    def read(self, data: bytes, envelope: Envelope) -> Request:
        if envelope.type not in self.by_type:
            message = _("%(type)s is not a type of frame. The types are: %(types)s.")
            details = {"type": quoted(envelope.type), "types": ", ".join(self.by_type)}
            raise Refusal("unknown_type", message % details)
        request: Request = decode(data, self.by_type[envelope.type])
        return request


def read_envelope(data: bytes) -> Envelope:
    envelope: Envelope = decode(data, Envelope)
    return envelope
