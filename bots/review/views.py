from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from accounts.auth.identity import client_address, current_player
from accounts.lib import rate_limits
from accounts.lib.refusals import Refusal
from accounts.web.api import endpoint
from bots.review.background import review_in_background
from bots.review.commentary import describe
from game.finished import stand_in_moves, visible_game
from game.records import past_reveals
from game.rules import Rules


@endpoint("GET")
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game, own_seat = visible_game(game_id, current_player(request))
    rounds, stand_in = tuple(past_reveals(game.pk)), stand_in_moves(game)
    seats = [str(seat) for seat in range(len(rounds[0].hands))]
    asked = request.GET.get("seat", str(own_seat))
    if asked not in seats:
        raise Refusal("malformed", _("Give a seat from 0 to %s.") % seats[-1])
    rate_limits.spend("reviews", client_address(request))
    try:
        moves = review_in_background(Rules(**game.rules), rounds, int(asked))
    except TimeoutError:
        message = _("The server is too busy to review this game. Try again shortly.")
        raise Refusal("busy", message, 429, retry_after=10) from None
    own_moves = [move for move in moves if move.index not in stand_in[move.round]]
    return JsonResponse({"seat": int(asked)} | describe(own_moves))
