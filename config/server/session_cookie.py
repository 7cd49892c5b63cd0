"""The session's cookie, beside a worker of the first release and other sites on the same host."""

from typing import Any

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from accounts.auth.sessions import OLD_COOKIE_NAME, SessionStore
from rooms.models import Heartbeat


class SessionCookieMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore.for_cookies(request.COOKIES)

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponse:
        session, name = request.session, settings.SESSION_COOKIE_NAME
        assert isinstance(session, SessionStore)
        if session.loaded_key not in (None, request.COOKIES.get(name)):
            session.modified = True  # It was found by the old cookie, so set ours.
        answer: HttpResponse = super().process_response(request, response)
        cookie = answer.cookies.get(name)
        if cookie is None:
            return answer
        if not cookie.value and session.loaded_key is None:
            # Django deletes a cookie whose session is gone. But another request may have just
            # replaced that session, and its new cookie may have reached the browser already.
            del answer.cookies[name]
        elif _should_set_old_cookie(request, session):
            answer.cookies[OLD_COOKIE_NAME] = cookie.value
            answer.cookies[OLD_COOKIE_NAME].update(cookie)
        return answer


def _should_set_old_cookie(request: HttpRequest, session: SessionStore) -> bool:
    """Only if it is ours already, or is unused and a running worker knows no other."""
    if OLD_COOKIE_NAME in request.COOKIES:
        return request.COOKIES[OLD_COOKIE_NAME] == session.loaded_key
    return Heartbeat.objects.filter(generation=1).exists()
