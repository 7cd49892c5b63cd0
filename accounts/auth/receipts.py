"""What a browser's form has just done, noted so that a second tap does not do it again."""

import base64
import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, Self, TypeVar

from cryptography.fernet import Fernet
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import StoredReceipt

BROWSER_COOKIE = "bspoker_browser"
ID_FIELD = "form_id"
VALID_FOR = timedelta(minutes=2)

T = TypeVar("T")


class Receipt:
    """It may hold a secret, so it is found and decrypted only with the browser's cookie."""

    def __init__(self, request: HttpRequest, *subject: object) -> None:
        secret = json.dumps([request.COOKIES.get(BROWSER_COOKIE) or secrets.token_hex(), subject])
        digest = salted_hmac("receipt", secret, algorithm="sha512").digest()
        self._key = digest[:32].hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(digest[32:]))

    @classmethod
    def for_form(cls, request: HttpRequest, *subject: object) -> Self:
        return cls(request, request.get_full_path(), list(request.POST.lists()), *subject)

    def read(self) -> Any:
        stored = StoredReceipt.objects.filter(pk=self._key, expires_at__gt=timezone.now()).first()
        return json.loads(self._cipher.decrypt(stored.content)) if stored else None

    def write(self, content: object) -> None:
        encrypted = self._cipher.encrypt(json.dumps(content).encode()).decode()
        fields = {"content": encrypted, "expires_at": timezone.now() + VALID_FOR}
        StoredReceipt.objects.update_or_create(fields, pk=self._key)

    @contextmanager
    def locked(self) -> Iterator[Self]:
        """A transaction. If its worker dies, neither the work nor the lock is left."""
        with transaction.atomic():
            blank = {"expires_at": timezone.now() - VALID_FOR}
            StoredReceipt.objects.select_for_update().get_or_create(blank, pk=self._key)
            yield self


def once(request: HttpRequest, act: Callable[[], T]) -> T:
    """Does a form's work, or gives its first tap's result. `act` is quick, and returns JSON."""
    if ID_FIELD not in request.POST:  # A program may mean to do the same thing twice.
        return act()
    with Receipt.for_form(request).locked() as receipt:
        results: list[T] | None = receipt.read()
        if results is None:
            receipt.write(results := [act()])
    return results[0]
