import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from bots.arena.entrants import BUILT_IN, find_entrant
from bots.arena.match import Match
from bots.arena.results import Results
from bots.levels import CALLS_OUT_OF_TURN, LEVELS, STAND_IN_LEVEL
from game.rules import (
    ALL_BIDS,
    CALL,
    Rules,
    apply_move,
    can_make,
    chance,
    new_game,
    next_round,
    parse_bid,
    parse_cards,
    parse_move,
    seat_view,
)
from tests.bots.views import view

every_level = pytest.mark.parametrize("bot", LEVELS.values(), ids=LEVELS)


def test_there_are_three_levels_and_medium_stands_in():
    assert list(LEVELS) == ["easy", "medium", "hard"]
    assert STAND_IN_LEVEL == "medium"


def test_hard_plays_without_django_or_pytorch():
    script = (
        "import random, sys; from bots.levels import LEVELS;"
        f"LEVELS['hard']({view('Kh 2c', [2, 2])}, random.Random(1));"
        "print({'django', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("bot", BUILT_IN.values(), ids=BUILT_IN)
@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, Rules()),
        (7, Rules(start_cards=6)),
        (2, Rules(start_cards=24, lose_at=27)),
        (3, Rules(start_cards=1, lose_at=2)),
        (4, Rules(start_cards=12, lose_at=14, elimination=True)),
        (5, Rules(start_cards=1, lose_at=3, elimination=True)),
        (10, Rules(start_cards=1, lose_at=3, elimination=True, seats=10, open_calls=True)),
        (10, Rules(start_cards=5, lose_at=6, seats=10, jokers=3, common_cards=5)),
        (2, Rules(start_cards=1, lose_at=5, wild_twos=True, flush="none")),
        (3, Rules(start_cards=5, jokers=2, flush="low", common_cards=2)),
        (2, Rules(start_cards=27, lose_at=29, wild_twos=True, jokers=4, flush="suit")),
    ],
)
def test_a_level_plays_a_whole_game_legally_under_any_house_rules(bot, players, rules):
    rng, history = Random(players), []
    state = new_game(players, rng, rules)
    while not state.outcome:
        if state.is_revealed:
            history.append(state.reveal)
            state = next_round(state, rng)
        move = bot(seat_view(state, state.to_move, history), rng)
        state = apply_move(state, state.to_move, parse_move(move, rules))
    assert state.card_counts[state.outcome.loser] == rules.lose_at


@every_level
def test_a_level_answers_every_bid_with_a_call_or_a_raise(bot):
    rng = Random(1)
    for last in ALL_BIDS:
        move = parse_move(bot(view("Ah Kh Qh 5c 5d", [7, 5], str(last)), rng))
        assert move == CALL or move.beats(last)


@every_level
@pytest.mark.parametrize(
    ("hand", "last"),
    [
        ("Ah 2c", "high:A"),
        ("Ah Ad", "pair:A"),
        ("Ah Ad Ac As", "quads:A"),
        ("Kh Qh Jh Th 9h", "straight-flush:K,h"),
    ],
)
def test_no_level_calls_a_bid_that_its_own_hand_proves(bot, hand, last):
    assert can_make(parse_bid(last), parse_cards(hand))
    seen = view(hand, [1, len(hand.split())], last)
    assert CALL not in {bot(seen, Random(seed)) for seed in range(30)}


@every_level
def test_a_royal_flush_is_called_even_by_its_holder_as_nothing_else_is_legal(bot):
    assert bot(view("Ah Kh Qh Jh Th", [2, 5], "straight-flush:A,h"), Random(1)) == CALL


@every_level
def test_a_level_calls_a_bid_that_needs_more_cards_than_there_are(bot):
    seen = view("Ah 2c", [2, 2], "straight:9")
    assert {bot(seen, Random(seed)) for seed in range(30)} == {CALL}


@every_level
def test_a_level_mixes_its_openings_and_none_is_impossible(bot):
    openings = {bot(view("Kh 9c 4d", [3, 3]), Random(seed)) for seed in range(60)}
    assert len(openings) > 1
    assert all(chance(parse_bid(bid), parse_cards("Kh 9c 4d"), 3) > 0 for bid in openings)


@every_level
def test_the_same_seed_gives_the_same_move_on_any_thread(bot):
    def move(seed):
        return bot(view("Kh 9c 4d", [4, 3, 5], "high:9"), Random(seed))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(move, range(40))) == [move(seed) for seed in range(40)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("last", "calls"), [("high:A", False), ("high:9", False), ("quads:A", True)]
)
def test_out_of_turn_a_level_calls_only_a_far_fetched_bid(level, last, calls):
    seen = view("Ah 2c", [2, 2, 2], last, open_calls=True) | {"seat": 2}
    assert {CALLS_OUT_OF_TURN[level](seen, Random(seed)) for seed in range(5)} == {calls}


@every_level
@pytest.mark.parametrize(
    "seen",
    [
        pytest.param(view("X1 Ah", [2, 2], "pair:A", jokers=1), id="a joker"),
        pytest.param(view("2c Ah", [2, 2], "pair:A", wild_twos=True), id="a wild Two"),
        pytest.param(view("3c Ah", [2, 2], "pair:A", common="Ad"), id="a common card"),
    ],
)
def test_no_level_calls_a_bid_that_wild_or_common_cards_prove(bot, seen):
    assert CALL not in {bot(seen, Random(seed)) for seed in range(10)}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_upper_levels_build_on_what_a_rival_has_bid(level):
    seen = view("Qh Qd 7c 4s 2d", [5, 5], "pair:K")
    moves = [LEVELS[level](seen, Random(seed)) for seed in range(30)]
    assert moves.count("two-pair:K,Q") > 15


@pytest.mark.parametrize(("upper", "lower"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below_it(upper, lower):
    match = Match([find_entrant(upper), find_entrant(lower)], games=60, seed=1)
    assert Results.of([upper, lower], match.losers()).losses[0] <= 0.4 * match.games


@every_level
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand": ["Kh"]}, "as many cards"),
        ({"hand": ["Kh", "Kh"]}, "repeated"),
        ({"seat": 2}, "seat must be from 0 to 1"),
        ({"card_counts": [2]}, "2 to 7 seats"),
        ({"card_counts": [2, 8]}, "from 1 to 7"),
        ({"card_counts": [2, 51], "lose_at": 60}, "more cards than the deck"),
        ({"bids": [{"seat": 1, "bid": "pair"}]}, "wrong number of details"),
        ({"bids": [{"seat": 1}]}, "lacks the key 'bid'"),
        ({"rules": {"jokerz": 1}}, "not a house rule"),
        ({"hand": ["Kh", "X1"]}, "not a card in this game"),
        ({"rules": {"common_cards": 2}}, "have 2 common cards"),
        ({"rules": {"common_cards": 1}, "common": ["Kh"]}, "repeated among the common"),
    ],
)
def test_a_view_that_no_game_could_give_is_refused_with_the_cause(bot, change, cause):
    with pytest.raises(ValueError, match=cause):
        bot(view("Kh 2c", [2, 2]) | change, Random(1))
