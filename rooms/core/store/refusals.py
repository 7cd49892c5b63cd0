"""Why a room cannot be changed just now, though the database is there."""

from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal

# PostgreSQL's codes for lock_not_available, deadlock_detected and query_canceled.
CONTENTION_CODES = ("55P03", "40P01", "57014")


class Busy(Refusal):
    """It has the code of an outage, as a client does the same for both: it tries again."""

    def __init__(self) -> None:
        message = _("The server is held up just now. Nothing is lost.")
        super().__init__("unavailable", message, 503, retry_after=1)


class RoomSetAside(Refusal):
    def __init__(self) -> None:
        message = _(
            "This table is paused by a fault on the server. Its game is kept, "
            "and goes on as soon as the fault is mended."
        )
        super().__init__("room_set_aside", message, 503, retry_after=2)


class RoomUnloadable(RoomSetAside):
    """The room was just found to be broken. `__cause__` says how."""


def is_contention(error: Exception) -> bool:
    """Whether PostgreSQL is alive, and gave up on this one transaction."""
    return getattr(error.__cause__, "sqlstate", None) in CONTENTION_CODES
