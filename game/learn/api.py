"""What the table asks about bids."""

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page

from accounts.lib.refusals import Refusal
from accounts.web.api import endpoint
from game.learn.catalog import catalog
from game.rules import Malformed
from game.rules.speech import parse_speech

LONGEST_TYPED_BID = 100


@endpoint("GET", "HEAD")
@gzip_page
@conditional_page
@cache_control(no_cache=True)  # Revalidated, so an upgrade never pairs new code with old data.
def bids(request: HttpRequest) -> JsonResponse:
    return JsonResponse(catalog(), json_dumps_params={"separators": (",", ":")})


@endpoint("GET", "HEAD")
def parse(request: HttpRequest) -> JsonResponse:
    text = request.GET.get("text", "")
    if len(text) > LONGEST_TYPED_BID:
        raise Refusal("too_large", gettext("That is too long to be a bid."))
    try:
        return JsonResponse({"move": str(parse_speech(text, gettext))})
    except Malformed as error:
        raise Refusal(error.code, error.phrase.render(gettext)) from None
