from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from random import Random

import pytest

from game.rules import (
    ALL_BIDS,
    DECK,
    Card,
    Rank,
    Suit,
    best_bid,
    can_make,
    chance,
    chances,
    evidence,
    notate,
    parse_bid,
    parse_cards,
)

RANKS = "23456789TJQKA"


def naive_can_make(bid, pool):
    """The rules as written, on strings, sharing nothing with the engine."""
    kind, details = bid.split(":")
    first, _, second = details.partition(",")
    ranks = [card[0] for card in pool]
    sizes = {"high": 1, "pair": 2, "trips": 3, "quads": 4}
    if kind in sizes:
        return ranks.count(first) >= sizes[kind]
    if kind in ("two-pair", "full-house"):
        return ranks.count(first) >= (2 if kind == "two-pair" else 3) and ranks.count(second) >= 2
    if kind == "flush":
        lower = [rank for rank in RANKS[: RANKS.index(first)] if rank + second in pool]
        return first + second in pool and len(lower) >= 4
    run = ("A" + RANKS)[: RANKS.index(first) + 2][-5:]
    return all(rank + second in pool if second else rank in ranks for rank in run)


def pools():
    rng = Random(1)
    return [rng.sample(DECK, size) for size in range(1, 53) for _ in range(4)]


def test_the_evaluator_agrees_with_a_naive_one():
    for pool in pools():
        written = notate(pool)
        made = [bid for bid in ALL_BIDS if naive_can_make(str(bid), written)]
        assert [bid for bid in ALL_BIDS if can_make(bid, pool)] == made
        assert best_bid(pool).level == made[-1].level


def test_best_bids_give_the_known_counts_of_five_card_hands():
    counts = Counter()
    for ranks in combinations_with_replacement(Rank, 5):
        if len(set(ranks)) == 1:
            continue
        hands = prod(comb(4, copies) for copies in Counter(ranks).values())
        if len(set(ranks)) == 5:
            counts[best_bid(Card(rank, Suit.HEARTS) for rank in ranks).kind] += 4
            hands -= 4
        counts[best_bid(map(Card, ranks, [*Suit, *Suit])).kind] += hands
    assert counts == {
        "straight-flush": 40,
        "quads": 624,
        "full-house": 3_744,
        "flush": 5_108,
        "straight": 10_200,
        "trips": 54_912,
        "two-pair": 123_552,
        "pair": 1_098_240,
        "high": 1_302_540,
    }


def test_evidence_is_enough_for_a_true_bid_and_counts_what_a_false_one_lacks():
    for pool in pools()[::8]:
        for bid in ALL_BIDS:
            found = evidence(bid, pool)
            assert set(found.used) <= set(pool)
            assert found.made == can_make(bid, pool) == can_make(bid, found.used)
            lacking = sum(need.count for need in found.missing)
            assert len(found.used) + lacking == sum(need.count for need in bid.needs)


def test_evidence_names_the_missing_cards():
    found = evidence(parse_bid("flush:K,h"), parse_cards("Ah 9h 4h Ks"))
    assert notate(found.used) == ["9h", "4h"]
    assert [(need.count, need.rank, need.suit) for need in found.missing] == [
        (1, Rank.KING, Suit.HEARTS),
        (2, None, Suit.HEARTS),
    ]


@pytest.mark.parametrize(("hand", "unseen"), [("Kh Kd 5h 4h", 2), ("Ah 2h 3h 9c", 47)])
def test_chances_equal_the_share_of_all_possible_deals(hand, unseen):
    hand = parse_cards(hand)
    deals = [{*hand, *deal} for deal in combinations(set(DECK) - set(hand), unseen)]
    shares = [sum(can_make(bid, deal) for deal in deals) / len(deals) for bid in ALL_BIDS]
    assert list(chances(hand, unseen)) == shares


@pytest.mark.parametrize("unseen", [-1, 51])
def test_more_unseen_cards_than_the_deck_has_is_an_error(unseen):
    with pytest.raises(ValueError, match="from 0 to 50"):
        chance(parse_bid("pair:K"), parse_cards("Kh 2c"), unseen)


@pytest.mark.parametrize("text", [["Kh", "Kd"], "Kh Kd"])
@pytest.mark.parametrize(
    "ask",
    [
        lambda cards: can_make(parse_bid("pair:K"), cards),
        lambda cards: evidence(parse_bid("pair:K"), cards),
        lambda cards: chance(parse_bid("pair:K"), cards, 2),
        lambda cards: chances(cards, 2),
        best_bid,
    ],
)
def test_cards_left_as_text_are_an_error_and_not_a_wrong_answer(ask, text):
    with pytest.raises(TypeError, match="parse_cards"):
        ask(text)
