"""The session's cookie."""

from typing import Any

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from accounts.auth.sessions import SessionStore


class SessionCookieMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore.for_cookies(request.COOKIES)

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponse:
        session, name = request.session, settings.SESSION_COOKIE_NAME
        assert isinstance(session, SessionStore)
        if session.loaded_key not in (None, request.COOKIES.get(name)):
            session.modified = True  # It was found by `sessionid`, so set our own cookie.
        answer: HttpResponse = super().process_response(request, response)
        if name in answer.cookies and not answer.cookies[name].value and not session.loaded_key:
            # Django deletes a cookie whose session is gone. But another request may have just
            # replaced that session, and its new cookie may have reached the browser already.
            del answer.cookies[name]
        return answer
