"""Answers that say why, or lead somewhere, in place of Django's bare errors."""

from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import get_script_prefix, is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

from accounts.lib.refusals import DATABASE_OUTAGES, Refusal, Unavailable


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal, or a database outage, into a page or a JSON error."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = Unavailable() if isinstance(error, DATABASE_OUTAGES) else error
        return refusal_response(request, refusal) if isinstance(refusal, Refusal) else None


class FormAddressMiddleware(MiddlewareMixin):
    """Sends a GET of an address that only takes a form to the nearest page above it.

    A refused form leaves that address in the browser's bar, to be opened again later.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405 or request.method not in ("GET", "HEAD") or is_api(request):
            return response
        above = PurePosixPath(request.path_info).parents
        paths = (path for parent in above for path in (str(parent), f"{parent}/"))
        page = next(path for path in paths if is_valid_path(path))
        return redirect(get_script_prefix() + escape_uri_path(page.removeprefix("/")))


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"refusal": refusal}
    if is_api(request):
        response: HttpResponse = JsonResponse(refusal.as_json())
    elif isinstance(refusal, Unavailable):
        # Without the request, whose context would ask the database again.
        response = HttpResponse(render_to_string("refusal.html", context))
    else:
        response = render(request, "refusal.html", context)
    return with_refusal_status(response, refusal)


def with_refusal_status(response: HttpResponse, refusal: Refusal) -> HttpResponse:
    response.status_code = refusal.status
    if refusal.retry_after is not None:
        response["Retry-After"] = refusal.retry_after
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response
