"""The JSON Schema of the frames, derived from their structs."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from rooms.core.protocol.outgoing import Frame
from rooms.core.sockets import table_requests
from rooms.meeting.queue import sockets, standby_socket

_REQUESTS = (
    table_requests.requests.by_type | sockets.requests.by_type | standby_socket.requests.by_type
)
_BY_DIRECTION = {"in": ("Request", reduce(or_, _REQUESTS.values())), "out": ("Frame", Frame)}


@cache
def frame_schema(direction: str) -> dict[str, Any]:
    """Any one frame that goes `in` to the server, or comes `out` of it."""
    title, frames = _BY_DIRECTION[direction]
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": title} | msgspec.json.schema(frames)
