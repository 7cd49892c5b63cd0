"""What every JSON endpoint shares, and the endpoints about players."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import msgspec
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse, RawPostDataException
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.identity import acting_player, bearer_token, create_guest, current_player
from accounts.models import Player, Token
from accounts.players import rename
from accounts.refusals import Refusal, Unauthenticated
from accounts.tokens import issue_token

MOST_BYTES = 4096

T = TypeVar("T")
View = Callable[..., HttpResponse]


def endpoint(*methods: str) -> Callable[[View], View]:
    """CSRF is checked in `api_player`, since it applies to cookies and not to tokens."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @never_cache
        @wraps(view)
        def checked(request: HttpRequest, **parameters: str) -> HttpResponse:
            if request.method in methods:
                return view(request, **parameters)
            message = _("Use %(methods)s here.") % {"methods": " / ".join(methods)}
            refusal = Refusal("wrong_method", message, 405)
            return JsonResponse(
                refusal.as_json(), status=405, headers={"Allow": ", ".join(methods)}
            )

        return checked

    return decorate


def api_player(request: HttpRequest) -> Player:
    """The caller. A browser that passes the CSRF check may be a newcomer."""
    is_known = current_player(request) is not None
    has_token = bearer_token(request) is not None
    if not is_known and (has_token or request.method == "GET" or not request.COOKIES):
        raise Unauthenticated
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
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        message = _("That could not be read: %(reason).200s") % {"reason": error}
        raise Refusal("malformed", message) from None


def read_body(request: HttpRequest, shape: type[T]) -> T:
    try:
        body: T = decode(request.body or b"{}", shape)
    except RequestDataTooBig:
        raise _too_large() from None
    except RawPostDataException:
        raise Refusal("malformed", _("Send JSON, not a form.")) from None
    return body


def _too_large() -> Refusal:
    return Refusal("too_large", _("That is too large: the limit is 4 KB."), 413)


class NewGuest(msgspec.Struct):
    name: str | None = None


class NewName(msgspec.Struct):
    name: str


@endpoint("POST")
def guests(request: HttpRequest) -> HttpResponse:
    player = create_guest(request, name=read_body(request, NewGuest).name, is_program=True)
    token = issue_token(player, Token.Purpose.PROGRAM)
    return JsonResponse({"token": token, "player": _describe(player)}, status=201)


@endpoint("GET", "POST")
def me(request: HttpRequest) -> HttpResponse:
    name = read_body(request, NewName).name if request.method == "POST" else None
    player = api_player(request)
    if name is not None:
        rename(player=player, name=name)
    return JsonResponse(_describe(player))


@csrf_exempt
def unknown_endpoint(request: HttpRequest) -> HttpResponse:
    raise Refusal("not_found", _("There is no such endpoint."), 404)


def _describe(player: Player) -> dict[str, Any]:
    return {"id": player.pk, "name": player.name}
