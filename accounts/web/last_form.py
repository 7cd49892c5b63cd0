"""A browser's latest form in the database: whether it is being handled, and its answer."""

import base64
import json
import time
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import LastForm

REMEMBERED_FOR = timedelta(minutes=2)
# A form that has had no answer for this long was on a worker that has died.
ABANDONED_AFTER = timedelta(seconds=15)
# A different form waits less, as the one before it may be waiting for a mail server.
WAIT_FOR_ANOTHER_SECONDS = 2
WAIT_FOR_THE_SAME_SECONDS = 20
POLL_SECONDS = 0.05


class SentForm:
    """`secret` is the browser's cookie, and `content` is equal for two sendings of one form."""

    def __init__(self, secret: str, content: Any) -> None:
        self._browser = _digest("browser", secret).hex()
        self._fingerprint = _digest("fingerprint", [secret, content]).hex()
        # An answer holds a session's cookie, and perhaps a name, so only the browser unlocks it.
        self._cipher = Fernet(base64.urlsafe_b64encode(_digest("answer", secret)))
        # The guest that one of this browser's forms has just made, if any.
        self.guest_id: int | None = None

    def wait_for_turn(self) -> HttpResponse | None:
        """Gives the answer that this form has had already. With None, call `finish` afterwards."""
        start = time.monotonic()
        while (waited := time.monotonic() - start) < WAIT_FOR_THE_SAME_SECONDS:
            now = timezone.now()
            claim = {"fingerprint": self._fingerprint, "expires_at": now + ABANDONED_AFTER}
            last, is_first = LastForm.objects.get_or_create(pk=self._browser, defaults=claim)
            if is_first:
                return None
            is_recent, is_same = last.expires_at > now, last.fingerprint == self._fingerprint
            if is_recent and is_same and last.answer:
                return self._decrypt(last.answer)
            is_being_handled = is_recent and last.fingerprint and not last.answer
            if is_being_handled and (is_same or waited < WAIT_FOR_ANOTHER_SECONDS):
                time.sleep(POLL_SECONDS)
                continue
            self.guest_id = last.guest_id if is_recent else None
            # Of those who saw the row like this, only one gets to change it.
            unchanged = self._row(last.fingerprint).filter(expires_at=last.expires_at)
            if unchanged.update(**claim, answer=None, guest_id=self.guest_id):
                return None
        raise Refusal("busy", _("That is still being handled. Try again in a moment."), 409)

    def finish(self, redirect: HttpResponse | None) -> None:
        """With no redirect to remember, the form will be handled afresh if it comes again."""
        row = self._row(self._fingerprint)
        if redirect is None and self.guest_id is None:
            row.delete()
            return
        row.update(
            fingerprint=self._fingerprint if redirect else "",
            answer=self._encrypt(redirect) if redirect else None,
            guest_id=self.guest_id,
            expires_at=timezone.now() + REMEMBERED_FOR,
        )

    def _row(self, fingerprint: str) -> QuerySet[LastForm]:
        return LastForm.objects.filter(pk=self._browser, fingerprint=fingerprint)

    def _encrypt(self, redirect: HttpResponse) -> str:
        cookies = [(name, each.value, dict(each)) for name, each in redirect.cookies.items()]
        answer = [redirect.status_code, redirect["Location"], cookies]
        return self._cipher.encrypt(json.dumps(answer).encode()).decode()

    def _decrypt(self, answer: str) -> HttpResponse:
        status, location, cookies = json.loads(self._cipher.decrypt(answer))
        redirect = HttpResponse(status=status, headers={"Location": location})
        for name, value, attributes in cookies:
            redirect.cookies[name] = value
            redirect.cookies[name].update(attributes)
        return redirect


def _digest(purpose: str, value: Any) -> bytes:
    return salted_hmac(f"last form: {purpose}", json.dumps(value), algorithm="sha256").digest()
