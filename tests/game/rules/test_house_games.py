import json
import re
from dataclasses import replace
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.reveals import reveal_view
from game.rules import (
    CALL,
    GameState,
    IllegalMove,
    Rules,
    apply_move,
    can_make,
    legal_raises,
    may_call,
    new_game,
    next_round,
    notate,
    parse_bid,
    parse_cards,
    parse_move,
    replay,
    seat_view,
)
from game.stored_state import dump_state, load_reveal, load_state

ANY_RULES = st.builds(
    Rules,
    start_cards=st.integers(1, 3),
    lose_at=st.integers(4, 6),
    elimination=st.booleans(),
    wild_twos=st.booleans(),
    jokers=st.integers(0, 4),
    flush=st.sampled_from(["high", "low", "suit", "none"]),
    common_cards=st.integers(0, 5),
    open_calls=st.booleans(),
    seats=st.integers(2, 10),
)


def position(hands, moves="", common="", **values):
    """`position("Kh X1 | 2c 3c", "pair:K bs", jokers=1)`, with seat 0 opening."""
    rules = Rules(common_cards=len(common.split()), **values)
    dealt = tuple(parse_cards(hand, rules) for hand in hands.split("|"))
    state = GameState(rules, tuple(map(len, dealt)), 1, 0, dealt, common=parse_cards(common, rules))
    for move in moves.split():
        state = apply_move(state, state.to_move, parse_move(move, rules))
    return state


def test_with_open_calls_a_seat_out_of_turn_may_call_and_lose():
    state = position("Kh | Kc | 4c", "pair:K", open_calls=True)
    assert [may_call(state, seat) for seat in range(3)] == [False, True, True]
    called = apply_move(state, 2, CALL)
    assert called.card_counts == (1, 1, 2)
    assert next_round(called, Random(0)).opener == 2


@pytest.mark.parametrize(
    ("moves", "seat", "move", "reason"),
    [
        ("", 1, "bs", "not your turn"),
        ("pair:K", 0, "bs", "your own bid"),
        ("pair:K", 2, "pair:A", "not your turn"),
        ("pair:K", 3, "bs", "not your turn"),
        ("pair:K bs", 2, "bs", "round is over"),
    ],
)
def test_open_calls_allow_nothing_else_out_of_turn(moves, seat, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        apply_move(position("Kh | Kc | 4c", moves, open_calls=True), seat, parse_move(move))


def test_a_raise_goes_by_the_games_own_order():
    state = position("Kh | Kc", "flush:K,h flush:9,s", flush="low")
    with pytest.raises(IllegalMove, match="not higher"):
        apply_move(state, 0, parse_bid("flush:A,h"))


def test_a_bid_from_other_rules_is_illegal():
    with pytest.raises(IllegalMove, match="no flush bids"):
        apply_move(position("Kh | Kc", flush="none"), 0, parse_bid("flush:A,h"))


def test_a_reveal_shows_the_common_cards_and_what_each_wild_card_stood_for():
    state = position("X1 Ah | 9h 2c", "flush:K,h bs", common="4h 3s", wild_twos=True, jokers=1)
    shown = msgspec.to_builtins(reveal_view(state.reveal))
    assert shown["common"] == ["4h", "3s"]
    assert shown["wild"] == ["2c", "X1"]
    assert shown["used"] == ["2c", "9h", "4h", "X1"]
    assert shown["stood_for"] == [
        {"card": "2c", "rank": "K", "suit": "h"},
        {"card": "X1", "rank": None, "suit": "h"},
    ]
    assert shown["missing"] == [{"rank": None, "suit": "h"}]
    assert shown["made"] is False


@pytest.mark.parametrize("common", ["", "4h 5h", "Kh", "X1"])
def test_a_replay_refuses_common_cards_that_could_not_have_been_dealt(common):
    state = position("Kh 3d | Kc 3c", "pair:K bs", common="4h")
    forged = replace(state.reveal, common=parse_cards(common, Rules(jokers=1)))
    with pytest.raises(ValueError, match="could not have been dealt"):
        list(replay(state.rules, [forged]))


@settings(max_examples=60)
@given(rules=ANY_RULES, seed=st.integers())
def test_whole_games_keep_any_house_rules(rules, seed):
    rng = Random(seed)
    state = new_game(rng.randint(2, rules.most_players), rng, rules)
    reveals = []
    while True:
        check_deal(state)
        state = play_round(state, rng)
        assert load_state(json.loads(json.dumps(dump_state(state)))) == state
        reveals.append(load_reveal(msgspec.to_builtins(reveal_view(state.reveal))))
        if state.outcome:
            break
        state = next_round(state, rng)
    *_, last = replay(rules, reveals)
    assert last.after == state


def play_round(state, rng):
    rules, seats = state.rules, range(len(state.hands))
    while True:
        raises = legal_raises(state, state.to_move)
        last = state.last_bid
        assert raises == tuple(bid for bid in rules.bids if not last or rules.beats(bid, last))
        if last and (not raises or rng.random() < 0.5):
            break
        state = apply_move(state, state.to_move, rng.choice(raises))
    bidder = state.bids[-1].seat
    callers = [seat for seat in seats if may_call(state, seat)]
    assert set(callers) == (set(state.playing) - {bidder} if rules.open_calls else {state.to_move})
    caller = rng.choice(callers)
    loser = caller if can_make(last, sum(state.hands, state.common), rules) else bidder
    called = apply_move(state, caller, CALL)
    gains = [called.card_counts[seat] - state.card_counts[seat] for seat in seats]
    assert gains == [seat == loser for seat in seats]
    return called


def check_deal(state):
    pool = sum(state.hands, state.common)
    held = sum(state.card_counts[seat] for seat in state.playing)
    assert len(set(pool) & set(state.rules.deck)) == len(pool) == held + state.rules.common_cards
    for seat in state.playing:
        view = seat_view(state, seat)
        seen = re.findall(r'"([2-9TJQKA][cdhs]|X\d)"', json.dumps(view))
        assert seen == notate(state.hands[seat] + state.common)
        assert Rules(**view.get("rules", {})) == state.rules
