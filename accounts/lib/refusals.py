"""The one way in which the site says no, be it to a page, a program or a socket."""

from typing import NotRequired, TypedDict

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

DATABASE_OUTAGES = (OperationalError, InterfaceError)


class Error(TypedDict):
    """Nothing was changed. `code` is for programs, and `message` for people."""

    code: str
    message: str
    retry_after: NotRequired[int]


class Refusal(Exception):
    """Nothing was changed. `code` is for programs, `message` for people, `status` for HTTP."""

    def __init__(
        self, code: str, message: str, status: int = 400, retry_after: int | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.retry_after = retry_after

    def as_json(self) -> Error:
        fields = Error(code=self.code, message=self.message)
        if self.retry_after is not None:
            fields["retry_after"] = self.retry_after
        return fields


class Unavailable(Refusal):
    def __init__(self) -> None:
        message = _("The server cannot reach its database just now. Nothing is lost.")
        super().__init__("unavailable", message, 503, retry_after=1)


class Unauthenticated(Refusal):
    def __init__(self, message: str = "") -> None:
        message = message or _("We do not know who you are. Open the link again, or sign in.")
        super().__init__("unauthenticated", message, 401)
