"""Makes every form safe to send twice, even if the first answer never reaches the browser.

A browser is known by a random cookie, which it gets with its first form. Its forms are handled one
at a time, and the same form sent again is given the first one's redirect and cookies. A different
form, sent before the browser has a session, goes on as the guest whom the first one made.

That cookie opens no session by itself. A repeat also needs the form's whole content, with its
random id or its password. Whoever plants the cookie gets at most a guest who is made afterwards,
which planting a guest's session cookie gives too. See "A second tap" in docs/accounts.md.
"""

import secrets
from contextlib import suppress
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.defaulttags import CsrfTokenNode
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html

from accounts.auth.identity import current_player, resume_guest, session_guest
from accounts.lib.refusals import DATABASE_OUTAGES, Refusal, Unavailable
from accounts.web.last_form import SentForm
from accounts.web.middleware import is_api, refusal_response

BROWSER_COOKIE = "bspoker_browser"
ID_FIELD = "form_id"

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's tag of this name, followed by a random id for the form."""
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), ID_FIELD, secrets.token_urlsafe(12))


class SecondTapMiddleware(MiddlewareMixin):
    """It stands outside all that sets a cookie, and its check comes before the CSRF check.

    Signing in replaces the CSRF cookie, and a second tap must not fail because of that.
    """

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        if request.method != "POST" or is_api(request) or BROWSER_COOKIE not in request.COOKIES:
            return None
        try:
            return _Tap(request).begin()
        except DATABASE_OUTAGES:
            return refusal_response(request, Unavailable())
        except Refusal as refusal:
            return refusal_response(request, refusal)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if tap := vars(request).get("_tap"):
            with suppress(*DATABASE_OUTAGES):  # The form's work is done, so its answer must go out.
                tap.finish(response)
        if settings.CSRF_COOKIE_NAME in response.cookies and BROWSER_COOKIE not in request.COOKIES:
            response.set_cookie(
                BROWSER_COOKIE,
                secrets.token_urlsafe(24),
                path=settings.SESSION_COOKIE_PATH,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


class _Tap:
    """One sending of a form.

    A form with no id is a program's, which may mean to do the same thing twice. It is a repeat
    only if it still has the session that the first one replaced, and so cannot have had its answer.
    """

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self._has_id = ID_FIELD in request.POST
        session_cookie = None if self._has_id else request.session.session_key
        content = [request.get_full_path(), list(request.POST.lists()), session_cookie]
        self._form = SentForm(request.COOKIES[BROWSER_COOKIE], content)
        self._was_stranger = False
        self._session_key: str | None = None

    def begin(self) -> HttpResponse | None:
        if earlier_answer := self._form.wait_for_turn():
            return earlier_answer
        vars(self._request)["_tap"] = self
        self._was_stranger = current_player(self._request) is None
        self._session_key = self._request.session.session_key
        if self._was_stranger and self._form.guest_id:
            resume_guest(self._request, self._form.guest_id)
        return None

    def finish(self, response: HttpResponse) -> None:
        guest = session_guest(self._request) if self._was_stranger else None
        self._form.guest_id = guest.pk if guest else None
        has_new_session = self._request.session.session_key != self._session_key
        is_remembered = "Location" in response and (self._has_id or has_new_session)
        self._form.finish(response if is_remembered else None)
