"""Gives a second tap the answer that the first one had. See "A second tap" in docs/accounts.md."""

import secrets
from contextlib import suppress
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.defaulttags import CsrfTokenNode
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html

from accounts.auth.receipts import BROWSER_COOKIE, ID_FIELD, Receipt
from accounts.lib.refusals import DATABASE_OUTAGES, Unavailable
from accounts.web.middleware import is_api, refusal_response

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's tag of this name, followed by a random id for the form."""
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), ID_FIELD, secrets.token_urlsafe(12))


class SecondTapMiddleware(MiddlewareMixin):
    """It stands outside all that sets a cookie, and before the CSRF check, as a sign-in replaces
    the CSRF cookie. A form that has no answer yet is handled again: see `receipts.once`."""

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        if is_api(request) or ID_FIELD not in request.POST:
            return None
        receipt = Receipt.for_form(request, "answer")
        try:
            answer = receipt.read()
        except DATABASE_OUTAGES:
            return refusal_response(request, Unavailable())
        if answer is None:
            vars(request)["_receipt"] = receipt
            return None
        location, cookies = answer
        redirect = HttpResponseRedirect(location)
        redirect.cookies.load(cookies)
        return redirect

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 302 and (receipt := vars(request).get("_receipt")):
            with suppress(*DATABASE_OUTAGES):  # The form's work is done, so its answer must go out.
                receipt.write([response["Location"], response.cookies.output(header="")])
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
