"""Dealing, raising and calling. Each gives a new state, or raises an error."""

from dataclasses import replace
from itertools import islice
from random import Random

from game.rules.bids import Bid, Move, raises_over
from game.rules.cards import DECK, Hand
from game.rules.errors import IllegalMove
from game.rules.house_rules import STANDARD_RULES, Rules
from game.rules.names import bid_phrase
from game.rules.phrases import Phrase, gettext_noop
from game.rules.state import GameState, Reveal, SeatBid


def new_game(
    players: int, rng: Random, rules: Rules = STANDARD_RULES, *, opener: int | None = None
) -> GameState:
    """Deal the first round. Unless `opener` names one, a random seat opens."""
    rules.check_players(players)
    card_counts = (rules.start_cards,) * players
    return GameState(
        rules=rules,
        card_counts=card_counts,
        round=1,
        opener=rng.randrange(players) if opener is None else opener,
        hands=_deal(card_counts, rng),
    )


def next_round(state: GameState, rng: Random) -> GameState:
    """Deal afresh after a call. The loser opens or, if they are out, the seat after them."""
    _check_not_over(state)
    if state.reveal is None or not state.is_revealed:
        raise _illegal("round_not_over", gettext_noop("Nobody has called this round yet."))
    sizes = tuple(0 if seat in state.out else n for seat, n in enumerate(state.card_counts))
    return replace(
        state,
        round=state.round + 1,
        opener=state.next_playing(state.reveal.loser),
        hands=_deal(sizes, rng),
        bids=(),
    )


def apply_move(state: GameState, seat: int, move: Move) -> GameState:
    _check_not_over(state)
    if state.is_revealed:
        raise _illegal("round_over", gettext_noop("This round is over. Wait for the next deal."))
    if seat != state.to_move:
        raise _illegal("not_your_turn", gettext_noop("It is not your turn."))
    return _raise(state, seat, move) if isinstance(move, Bid) else _call(state, seat)


def legal_raises(state: GameState, seat: int) -> tuple[Bid, ...]:
    return raises_over(state.last_bid) if seat == state.to_move else ()


def may_call(state: GameState, seat: int) -> bool:
    return seat == state.to_move and state.last_bid is not None


def _raise(state: GameState, seat: int, bid: Bid) -> GameState:
    if state.last_bid and not bid.beats(state.last_bid):
        raise _illegal(
            "bid_too_low",
            gettext_noop("“%(bid)s” is not higher than the last bid, “%(last)s”."),
            bid=bid_phrase(bid),
            last=bid_phrase(state.last_bid),
        )
    return replace(state, bids=(*state.bids, SeatBid(seat, bid)))


def _call(state: GameState, seat: int) -> GameState:
    if not may_call(state, seat):
        raise _illegal("nothing_to_call", gettext_noop("There is no bid to call. Open with one."))
    reveal = Reveal(state.round, state.hands, state.bids, caller=seat)
    loser = reveal.loser
    counts = tuple(count + (other == loser) for other, count in enumerate(state.card_counts))
    out = (*state.out, loser) if counts[loser] == state.rules.lose_at else state.out
    return replace(state, card_counts=counts, reveal=reveal, out=out)


def _deal(sizes: tuple[int, ...], rng: Random) -> tuple[Hand, ...]:
    cards = iter(rng.sample(DECK, sum(sizes)))
    return tuple(tuple(sorted(islice(cards, size), reverse=True)) for size in sizes)


def _check_not_over(state: GameState) -> None:
    if state.outcome:
        raise _illegal("game_over", gettext_noop("The game is over."))


def _illegal(code: str, template: str, **values: object) -> IllegalMove:
    return IllegalMove(code, Phrase(template, **values))
