"""What every JSON endpoint shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import msgspec
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse, RawPostDataException
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from accounts.auth.identity import acting_player, bearer_token, current_player, why_unknown
from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.web.malformed import explain

MOST_BYTES = 4096

T = TypeVar("T")
View = Callable[..., HttpResponse]


def endpoint(*methods: str) -> Callable[[View], View]:
    """An answer is never cached, unless its view says otherwise.

    CSRF is checked in `api_player`, since it applies to cookies and not to tokens.
    """

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def checked(request: HttpRequest, **parameters: str) -> HttpResponse:
            is_allowed = request.method in methods
            response = view(request, **parameters) if is_allowed else _wrong_method(methods)
            if "Cache-Control" not in response:
                add_never_cache_headers(response)
            return response

        return checked

    return decorate


@csrf_exempt
def unknown_endpoint(request: HttpRequest) -> HttpResponse:
    raise Refusal("not_found", _("There is no such endpoint."), 404)


def api_player(request: HttpRequest) -> Player:
    """The caller. A browser that passes the CSRF check may be a newcomer."""
    is_known = current_player(request) is not None
    has_token = bearer_token(request) is not None
    if not is_known and (has_token or request.method == "GET" or not request.COOKIES):
        raise why_unknown(request)
    if not has_token and not _CsrfCheck(lambda _: HttpResponse()).passes(request):
        raise Refusal("csrf_failed", _("The page is out of date. Reload it, and try again."), 403)
    return acting_player(request)


class _CsrfCheck(CsrfViewMiddleware):
    def passes(self, request: HttpRequest) -> bool:
        return self.process_view(request, self.get_response, (), {}) is None  # type: ignore[arg-type]


def decode(data: bytes, shape: Any) -> Any:
    """Read a request's body or a socket's frame as `shape`, or refuse it with the reason."""
    if len(data) > MOST_BYTES:
        raise _too_large()
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise Refusal("malformed", explain(error, shape)) from None
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Refusal("malformed", _("That could not be read as JSON in UTF-8.")) from None


def read_body(request: HttpRequest, shape: type[T]) -> T:
    try:
        body: T = decode(request.body or b"{}", shape)
    except RequestDataTooBig:
        raise _too_large() from None
    except RawPostDataException:
        raise Refusal("malformed", _("Send JSON, not a form.")) from None
    return body


def _wrong_method(methods: tuple[str, ...]) -> HttpResponse:
    message = _("Use %(methods)s here.") % {"methods": " / ".join(methods)}
    refusal = Refusal("wrong_method", message)
    return JsonResponse(refusal.as_json(), status=405, headers={"Allow": ", ".join(methods)})


def _too_large() -> Refusal:
    return Refusal("too_large", _("That is too large: the limit is 4 KB."), 413)
