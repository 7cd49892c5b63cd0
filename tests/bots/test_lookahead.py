from random import Random

import numpy as np
import pytest

from bots.arena.entrants import find_entrant
from bots.arena.match import Match
from bots.hard import bid_beliefs, move_probabilities
from bots.lookahead.auction import Auction
from bots.lookahead.choice import look_ahead
from bots.lookahead.deals import imagine
from bots.lookahead.rival import StyledRivals
from bots.lookahead.styles import read_styles
from bots.situation import Situation
from game.rules import CALL, PRESETS, Rules, chance, parse_bid, parse_cards
from tests.bots.views import earlier_round, view

JOKER = Rules(jokers=1)


def test_imagined_hands_have_the_right_sizes_and_share_no_card():
    bids = "pair:K", "pair:A", "trips:K", "trips:A"
    situation = Situation.of(
        view("X1 Kh 9c 4d 4s", [5] * 10, *bids, common="Ah 3c", jokers=1, seats=10)
    )
    tables = situation.tables
    auction = Auction(tables, situation.card_counts, situation.common, situation.bids)
    hand, rivals = tables.card_row(situation.hand), StyledRivals(read_styles(situation, []))
    hands = imagine(auction, situation.seat, hand, rivals, np.random.default_rng(1)).hands
    assert (hands.sum(axis=2) == 5).all()
    assert (hands[situation.seat] == hand).all()
    assert (hands.sum(axis=0) + tables.card_row(situation.common)).max() == 1


def test_before_any_bid_the_belief_is_near_the_exact_odds():
    for bid, belief in bid_beliefs(view("Kh X1 4d", [3, 7], jokers=1)).items():
        assert belief == pytest.approx(
            chance(bid, parse_cards("Kh X1 4d", JOKER), 7, JOKER), abs=0.12
        )


def test_a_rivals_bid_raises_the_belief_in_it_but_certainties_stand():
    beliefs, kings = (
        bid_beliefs(view("Qh 9c 7d 4s", [4, 4], "pair:K", jokers=1)),
        parse_bid("pair:K"),
    )
    assert beliefs[kings] > 2 * chance(kings, parse_cards("Qh 9c 7d 4s"), 4, JOKER)
    assert beliefs[parse_bid("high:Q")] == 1
    assert beliefs[parse_bid("straight-flush:6,h")] == 0


def test_a_held_raise_risks_less_than_a_hopeless_one_or_a_doomed_call():
    held, hopeless = parse_bid("trips:A"), parse_bid("straight-flush:9,c")
    risks = look_ahead(view("Ah Ad X1", [3, 3], "pair:A", jokers=1)).risks(also=[hopeless])
    assert min(risks, key=risks.get) == held
    assert risks[held] < 0.1
    assert risks[hopeless] > 0.9
    assert risks[CALL] == 1


def test_a_known_bluffer_is_called_at_less_risk_than_an_honest_bidder():
    def risk_of_calling(earlier):
        seen = view("Qh 9c 7d 4s", [4, 4], "pair:K", jokers=1) | {"history": [earlier] * 5}
        return look_ahead(seen).risk(CALL).total

    honest = risk_of_calling(earlier_round("Ah Ad 8c 4h", "pair:A", made=True))
    assert risk_of_calling(earlier_round("Jh Td 8c 4h", "pair:A", made=False)) < honest - 0.2


def test_the_same_view_gets_the_same_legal_moves():
    seen, rules = view("Ah Kh 9h 4h", [7, 4], "flush:K,s", flush="low"), Rules(flush="low")
    moves = move_probabilities(seen)
    assert moves == move_probabilities(seen)
    assert sum(moves.values()) == pytest.approx(1)
    assert set(moves) <= {CALL, *map(str, rules.raises_over(parse_bid("flush:K,s")))}


def test_every_bid_of_the_wildest_game_gets_a_legal_answer():
    rules, rng = Rules(wild_twos=True, jokers=4, flush="suit"), Random(1)
    for last in [*rng.sample(rules.bids, 30), rules.bids[-1]]:
        seen = view("Ah 2h X4", [rng.randint(1, 7), 3], str(last), **rules.non_default())
        assert set(move_probabilities(seen)) <= {CALL, *map(str, rules.raises_over(last))}


def test_a_malformed_history_is_refused():
    with pytest.raises(ValueError, match="history is malformed"):
        move_probabilities(view("Kh 2c", [2, 2], jokers=1) | {"history": [{"hands": []}]})


@pytest.mark.parametrize(("upper", "lower"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below_it_with_wild_twos(upper, lower):
    entrants = [find_entrant(upper), find_entrant(lower)]
    match = Match(entrants, games=20, seed=1, rules=PRESETS["wild_twos"].rules)
    assert list(match.losers()).count(0) <= 0.4 * match.games
