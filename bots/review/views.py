from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from accounts.auth.identity import client_address, current_player
from accounts.lib import rate_limits
from accounts.lib.refusals import Refusal
from accounts.web.api import endpoint
from bots.review.background import review_in_steps
from bots.review.commentary import describe
from bots.review.positions import positions
from game.finished import stand_in_moves, visible_game
from game.records import past_reveals
from game.rules import CALL
from game.stored_state import load_rules


@endpoint("GET", query={"seat": int}, answer=dict[str, Any])
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    """Review the moves of one seat of a finished game: yours, unless `seat` is given."""
    game, own_seat = visible_game(game_id, current_player(request))
    holders = {str(holder.seat): holder for holder in game.participants.all()}
    holder = holders.get(request.GET.get("seat", str(own_seat)))
    if holder is None:
        raise Refusal("malformed", _("Give a seat from 0 to %s.") % (len(holders) - 1))
    rate_limits.spend("reviews", client_address(request))
    # A seat changes hands between rounds, and each round ends with a call.
    from_round = 1 + game.moves.filter(move=CALL, turn__lt=holder.from_turn).count()
    stand_in = stand_in_moves(game)
    own = [
        position
        for position in positions(load_rules(game.rules), past_reveals(game.pk), holder.seat)
        if position.played.round >= from_round
        and position.turn not in stand_in[position.played.round]
    ]
    try:
        moves = review_in_steps((game.pk, holder.seat), own)
    except TimeoutError:
        message = _("The server is too busy to review this game. Try again shortly.")
        raise Refusal("busy", message, 429, retry_after=10) from None
    scope = {"seat": holder.seat, "from_round": from_round, "unreviewed": len(own) - len(moves)}
    return JsonResponse(scope | describe(moves))
