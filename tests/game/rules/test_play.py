import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.rules import (
    CALL,
    GameState,
    IllegalMove,
    InvalidRules,
    Rules,
    apply_move,
    can_make,
    legal_raises,
    may_call,
    new_game,
    next_round,
    notate,
    parse_cards,
    parse_move,
    seat_view,
)
from game.stored_state import dump_state, load_state


def position(hands, moves="", **rules):
    """`position("Kh Kd | 2c 3c", "pair:K bs")`, with seat 0 opening."""
    dealt = tuple(map(parse_cards, hands.split("|")))
    state = GameState(Rules(**rules), tuple(map(len, dealt)), round=1, opener=0, hands=dealt)
    for move in moves.split():
        state = apply_move(state, state.to_move, parse_move(move))
    return state


def test_calling_a_true_bid_costs_the_caller_a_card():
    assert position("Kh 2d | Kc 3c", "pair:K bs").card_counts == (2, 3)


def test_a_called_bluff_costs_the_bidder_a_card_and_they_open_next():
    state = position("Kh 2d | Kc 3c | 4c 4d", "high:2 pair:A bs")
    assert state.card_counts == (2, 3, 2)
    dealt = next_round(state, Random(0))
    assert dealt.to_move == 1
    assert [len(hand) for hand in dealt.hands] == [2, 3, 2]


def test_after_a_royal_flush_the_only_move_is_to_call():
    state = position("Kh 2d | Kc 3c", "straight-flush:A,c")
    assert legal_raises(state, 1) == ()
    assert may_call(state, 1)


@pytest.mark.parametrize(
    ("moves", "seat", "move", "code"),
    [
        ("", 0, "bs", "nothing_to_call"),
        ("", 1, "pair:K", "not_your_turn"),
        ("pair:K", 0, "bs", "not_your_turn"),
        ("pair:K", 1, "pair:K", "bid_too_low"),
        ("flush:K,h", 1, "flush:K,s", "bid_too_low"),
        ("pair:K bs", 0, "pair:A", "round_over"),
    ],
)
def test_an_illegal_move_names_its_cause(moves, seat, move, code):
    with pytest.raises(IllegalMove) as refused:
        apply_move(position("Kh 2d | Kc 3c", moves), seat, parse_move(move))
    assert refused.value.code == code


def test_reaching_the_limit_ends_the_game_and_ties_share_a_place():
    state = position("Kh 2d 5s | Kc 3c | 4c 4d | 7c 8c 9c", "quads:A bs", lose_at=4)
    assert state.outcome.loser == 0
    assert state.outcome.places == (4, 1, 1, 3)
    with pytest.raises(IllegalMove, match="over"):
        next_round(state, Random(0))


def test_with_elimination_the_turn_skips_whoever_is_out():
    state = position("Kh 2d | Kc | 4c", "quads:A bs", start_cards=1, lose_at=3, elimination=True)
    assert state.outcome is None
    state = next_round(state, Random(0))
    assert state.to_move == 1
    assert state.hands[0] == ()
    for move in ("high:2", "high:3"):
        state = apply_move(state, state.to_move, parse_move(move))
    assert state.to_move == 1


def test_a_view_numbers_the_seats_still_playing_from_zero():
    state = position("Kh 2d | Kc | 4c", "quads:A bs", start_cards=1, lose_at=3, elimination=True)
    dealt = apply_move(next_round(state, Random(0)), 1, parse_move("pair:9"))
    view = seat_view(dealt, 2, [state.reveal])
    assert view["seat"] == 1
    assert view["card_counts"] == [1, 1]
    assert view["bids"] == [{"seat": 0, "bid": "pair:9"}]
    assert view["history"][0]["hands"] == [["Kc"], ["4c"], ["Kh", "2d"]]


def test_a_standard_view_holds_only_what_the_seat_may_know():
    assert seat_view(position("9h 9d 3s | Kh 2c", "pair:9"), 1) == {
        "seat": 1,
        "hand": ["Kh", "2c"],
        "card_counts": [3, 2],
        "lose_at": 8,
        "bids": [{"seat": 0, "bid": "pair:9"}],
    }


@pytest.mark.parametrize(
    ("players", "rules", "cause"),
    [
        (1, {}, "2 to 7 players"),
        (8, {}, "2 to 7 players"),
        (7, {"lose_at": 9}, "could need 56 cards"),
        (2, {"lose_at": 28}, "could need 54 cards"),
        (2, {"start_cards": 0}, "at least 1 card"),
        (2, {"start_cards": 8}, "above the starting cards"),
    ],
)
def test_a_game_that_cannot_be_dealt_is_refused(players, rules, cause):
    with pytest.raises(InvalidRules, match=cause):
        new_game(players, Random(0), Rules(**rules))


def test_any_seat_may_open_the_game():
    assert {new_game(7, Random(seed)).to_move for seed in range(60)} == set(range(7))


def test_printing_a_state_shows_no_card():
    assert "Kh" not in repr(position("Kh 2d | Kc 3c"))


@settings(max_examples=60)
@given(
    players=st.integers(2, 7),
    rules=st.just(Rules()) | st.builds(Rules, st.integers(1, 3), st.integers(4, 8), st.booleans()),
    seed=st.integers(),
)
def test_whole_games_keep_the_rules(players, rules, seed):
    rng = Random(seed)
    state = new_game(players, rng, rules)
    while True:
        check_deal(state)
        before = state
        while not state.is_revealed:
            raises = legal_raises(state, state.to_move)
            calls = may_call(state, state.to_move) and (not raises or rng.random() < 0.4)
            last = state
            state = apply_move(state, state.to_move, CALL if calls else rng.choice(raises[:40]))
        bidder, bid = last.bids[-1]
        loser = last.to_move if can_make(bid, sum(before.hands, ())) else bidder
        gains = [new - old for old, new in zip(before.card_counts, state.card_counts, strict=True)]
        assert gains == [seat == loser for seat in range(players)]
        assert load_state(json.loads(json.dumps(dump_state(state)))) == state
        if state.outcome:
            break
        state = next_round(state, rng)
    assert state.card_counts.count(rules.lose_at) == (players - 1 if rules.elimination else 1)
    assert state.outcome.places[state.outcome.loser] == players
    if rules.elimination:
        assert sorted(state.outcome.places) == list(range(1, players + 1))


def check_deal(state):
    pool = sum(state.hands, ())
    assert len(set(pool)) == len(pool) == sum(state.card_counts[seat] for seat in state.playing)
    assert state.to_move in state.playing
    for seat in state.playing:
        seen = re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(seat_view(state, seat)))
        assert seen == notate(state.hands[seat])


def test_a_state_stored_in_format_1_opens():
    stored = {
        "format": 1,
        "rules": {"start_cards": 2, "lose_at": 8, "elimination": False},
        "card_counts": [2, 3],
        "round": 2,
        "opener": 1,
        "hands": [["As", "9d"], ["Qc", "7h", "2s"]],
        "bids": [{"seat": 1, "bid": "high:Q"}],
        "reveal": {
            "round": 1,
            "hands": [["Kh", "2d"], ["Kc", "3c"]],
            "bids": [{"seat": 0, "bid": "pair:K"}],
            "caller": 1,
        },
        "out": [],
    }
    state = load_state(stored)
    assert state.to_move == 0
    assert state.reveal == position("Kh 2d | Kc 3c", "pair:K bs").reveal
    assert dump_state(state) == stored | {"rules": {}}  # Standard values are left out.
