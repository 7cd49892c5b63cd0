"""The frames that every socket sends."""

from datetime import datetime

from msgspec import UNSET, Struct, UnsetType

from accounts.lib.refusals import Refusal

FrameId = str | int


class Ack(Struct, tag="ack"):
    """The frame with this id took effect."""

    id: FrameId


class Refused(Struct, tag="error", kw_only=True):
    """A frame was refused and changed nothing, or the socket may not stay."""

    id: FrameId | UnsetType = UNSET
    code: str
    message: str
    retry_after: int | UnsetType = UNSET

    @classmethod
    def of(cls, refusal: Refusal, frame_id: FrameId | None = None) -> "Refused":
        return cls(
            id=UNSET if frame_id is None else frame_id,
            code=refusal.code,
            message=refusal.message,
            retry_after=UNSET if refusal.retry_after is None else refusal.retry_after,
        )


class Notice(Struct, tag="notice"):
    """From a moderator, or to the whole site. An empty message ends the last of its code."""

    code: str
    message: str
    # When the message stops being true, for a sanction that has an end.
    ends_at: int | UnsetType = UNSET


class Pong(Struct, tag="pong"):
    now: int


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
