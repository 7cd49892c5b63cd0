"""Turns a refusal, or a database outage, into an answer that says why."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from accounts.lib.refusals import DATABASE_OUTAGES, Refusal, Unavailable


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = Unavailable() if isinstance(error, DATABASE_OUTAGES) else error
        if not isinstance(refusal, Refusal):
            return None
        context = {"refusal": refusal}
        if request.path_info.startswith("/api/"):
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
