"""The frames that a client may send, and reading them."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.web.api import decode
from game.rules.errors import quoted
from rooms.actions.lobby import RuleChanges

RowId = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
FrameId = Annotated[str, msgspec.Meta(min_length=1, max_length=64, pattern=r"\A[^\x00]*\Z")] | RowId


class Request(msgspec.Struct, kw_only=True):
    type: str = ""
    id: FrameId | None = None


class Move(Request, kw_only=True):
    id: FrameId
    turn: int
    move: str


class AddBot(Request):
    level: str = "medium"


class ChangeRules(Request):
    rules: RuleChanges


class Remove(Request):
    member: RowId


class HandOver(Request):
    member: RowId
    to: RowId


class Chat(Request):
    text: str


class Mute(Request):
    player: RowId
    muted: bool = True


class Report(Request):
    player: RowId
    reason: str = ""


def read_envelope(data: bytes) -> Request:
    """Read first, so that an error in the rest can still name the frame's id."""
    envelope: Request = decode(data, Request)
    return envelope


def read_request(data: bytes, envelope: Request, shapes: Mapping[str, type[Request]]) -> Request:
    if envelope.type not in shapes:
        message = _("%(type)s is not a type of frame. The types are: %(types)s.")
        raise Refusal(
            "unknown_type", message % {"type": quoted(envelope.type), "types": ", ".join(shapes)}
        )
    request: Request = decode(data, shapes[envelope.type])
    return request
