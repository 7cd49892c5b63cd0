"""The session engine: Django's database one, found by either of two cookies and quicker to read."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, Self

from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY as SIGN_INS
from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.lib.lookups import Lookup

# Django's usual name, which is read but never written. It may hold another site's key.
FALLBACK_COOKIE = "sessionid"
RENEWED_AFTER = timedelta(hours=1)

sessions_by_key = Lookup(Session.objects.all(), "session_key")


class SessionStore(db.SessionStore):
    """Sessions are signed with this class's name, so renaming it would sign everyone out."""

    # The key under which a stored session was found. Signing in or out does not change this.
    loaded_key: str | None = None
    _fallback_key: str | None = None

    @classmethod
    def for_cookies(cls, cookies: Mapping[str, str]) -> Self:
        session = cls(cookies.get(settings.SESSION_COOKIE_NAME))
        fallback_key = cookies.get(FALLBACK_COOKIE)
        if session._validate_session_key(fallback_key):
            session._fallback_key = fallback_key
            session._session_key = session.session_key or fallback_key
        return session

    def load(self) -> dict[str, Any]:
        for key in dict.fromkeys((self.session_key, self._fallback_key)):
            stored = sessions_by_key(key) if key else []
            if stored and stored[0].expire_date > timezone.now():
                self._session_key = self.loaded_key = key
                # Storing it again renews it, and its cookie.
                renewed = self.get_expiry_date(expiry=None)
                self.modified |= stored[0].expire_date < renewed - RENEWED_AFTER
                return self.decode(stored[0].session_data)
        self._session_key = None  # A client must not choose the key of its next session.
        return {}

    def encode(self, session_dict: dict[str, Any]) -> str:
        """Leaves out what names the user, as their sessions cannot be found to be deleted."""
        for sign_in in session_dict.get(SIGN_INS, ()):
            for key in ("username", "email", "uid"):
                sign_in.pop(key, None)
        return super().encode(session_dict)

    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can carry a NUL, which PostgreSQL will not even look for.
        return key is not None and len(key) >= 8 and key.isascii() and key.isalnum()
