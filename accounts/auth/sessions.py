"""The session engine: Django's database one, with a check on keys and a quicker read."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.lib.compiled_queries import compiled


class SessionStore(db.SessionStore):
    """Sessions are signed with this class's name, so renaming it would sign everyone out."""

    def load(self) -> dict[str, Any]:
        if stored := _unexpired(self.session_key, timezone.now()):
            return self.decode(stored[0].session_data)
        self._session_key = None  # A client must not choose the key of its next session.
        return {}

    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can carry a NUL, which PostgreSQL will not even look for.
        return key is not None and len(key) >= 8 and key.isascii() and key.isalnum()


@compiled
def _unexpired(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
