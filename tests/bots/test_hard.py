from collections import Counter
from random import Random

import numpy as np
import pytest

from bots.arena.entrants import find_entrant
from bots.arena.match import Match
from bots.hard import bid_beliefs, hard, move_probabilities
from bots.learned.policy import SHIPPED_MODEL
from game.rules import CALL, chance, parse_bid, parse_cards
from tests.bots.views import earlier_round, view


def test_the_model_is_small_and_holds_only_numbers():
    assert SHIPPED_MODEL.stat().st_size <= 5_000_000
    with np.load(SHIPPED_MODEL, allow_pickle=False) as model:
        assert all(np.isfinite(model[name]).all() for name in model.files)


def test_the_probabilities_are_of_legal_moves_likeliest_first_and_add_up_to_one():
    moves = move_probabilities(view("Kh 9c 4d", [4, 3], "pair:9"))
    assert sum(moves.values()) == pytest.approx(1)
    assert list(moves.values()) == sorted(moves.values(), reverse=True)
    assert all(move == CALL or parse_bid(move).beats(parse_bid("pair:9")) for move in moves)


def test_hard_draws_its_moves_by_those_probabilities():
    seen, rng = view("Kh 9c 4d", [3, 3]), Random(1)
    drawn = Counter(hard(seen, rng) for _ in range(500))
    for move, share in move_probabilities(seen).items():
        assert drawn[move] / 500 == pytest.approx(share, abs=0.07)


def test_the_names_of_the_suits_make_no_difference():
    hearts = move_probabilities(view("Ah Kh 9h 4h 2c", [7, 5], "straight:9"))
    spades = move_probabilities(view("As Ks 9s 4s 2d", [7, 5], "straight:9"))
    assert hearts["flush:A,h"] == pytest.approx(spades["flush:A,s"], abs=0.01)


def test_hard_calls_a_known_bluffer_more_often_than_an_honest_bidder():
    seen = view("Qh 9c 7d 4s", [4, 4], "pair:K")
    honest = [earlier_round("Ah Ad 8c 4h", "pair:A", made=True)] * 5
    bluffs = [earlier_round("Jh Td 8c 4h", "pair:A", made=False)] * 5
    trusting = move_probabilities(seen | {"history": honest}).get(CALL, 0)
    assert move_probabilities(seen | {"history": bluffs})[CALL] > trusting + 0.2


def test_a_rivals_bid_raises_hards_belief_in_it_but_certainties_stand():
    beliefs = bid_beliefs(view("Qh 9c 7d 4s", [4, 4], "pair:K"))
    assert beliefs[parse_bid("pair:K")] > 2 * chance(
        parse_bid("pair:K"), parse_cards("Qh 9c 7d 4s"), 4
    )
    assert beliefs[parse_bid("high:Q")] == 1
    assert beliefs[parse_bid("straight-flush:6,h")] == 0


def test_a_null_history_is_no_history():
    seen = view("Kh 2c", [2, 2])
    assert move_probabilities(seen | {"history": None}) == move_probabilities(seen)


def test_a_malformed_history_is_refused():
    with pytest.raises(ValueError, match="history is malformed"):
        move_probabilities(view("Kh 2c", [2, 2]) | {"history": [{"hands": []}]})


@pytest.mark.parametrize("shows_history", [True, False])
def test_hard_beats_odds_with_history_and_without(shows_history):
    entrants = [find_entrant("hard"), find_entrant("odds")]
    losers = list(Match(entrants, games=50, seed=1, shows_history=shows_history).losers())
    assert losers.count(0) < losers.count(1) / 2
