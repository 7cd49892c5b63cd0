from itertools import combinations, combinations_with_replacement
from math import sqrt
from random import Random

import pytest

from game.rules import (
    DECK,
    JOKERS,
    Rules,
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
WILD_TWOS = Rules(wild_twos=True)
MIXES = [
    WILD_TWOS,
    Rules(jokers=2, flush="suit"),
    Rules(wild_twos=True, jokers=4, flush="low"),
]


def naively_true(bid, faces):
    """The rules as written, on strings. A card that is there twice counts twice."""
    kind, details = bid.split(":")
    first, _, second = details.partition(",")
    ranks = [card[0] for card in faces]
    sizes = {"high": 1, "pair": 2, "trips": 3, "quads": 4}
    if kind in (*sizes, "of-a-kind"):
        return ranks.count(first) >= (sizes.get(kind) or int(second))
    if kind in ("two-pair", "full-house"):
        return ranks.count(first) >= (2 if kind == "two-pair" else 3) and ranks.count(second) >= 2
    if kind == "flush" and not second:
        return [card[1] for card in faces].count(first) >= 5
    if kind == "flush":
        lower = sum(faces.count(rank + second) for rank in RANKS[: RANKS.index(first)])
        return first + second in faces and lower >= 4
    run = ("A" + RANKS)[: RANKS.index(first) + 2][-5:]
    return all(rank + second in faces if second else rank in ranks for rank in run)


@pytest.mark.parametrize("rules", MIXES, ids=lambda rules: str(rules.non_default()))
@pytest.mark.parametrize(("natural_count", "wild_count"), [(3, 1), (9, 1), (24, 1), (12, 2)])
def test_the_evaluator_agrees_with_trying_every_substitution(rules, natural_count, wild_count):
    rng = Random(natural_count)
    wild = [card for card in rules.deck if str(card)[0] in ("X2" if rules.wild_twos else "X")]
    natural = rng.sample([card for card in rules.deck if card not in wild], natural_count)
    pool = natural + rng.sample(wild, wild_count)
    tries = [
        notate(natural) + list(substitutes)
        for substitutes in combinations_with_replacement(notate(DECK), wild_count)
    ]
    made = [bid for bid in rules.bids if any(naively_true(str(bid), faces) for faces in tries)]
    assert [bid for bid in rules.bids if can_make(bid, pool, rules)] == made
    assert best_bid(pool, rules) == made[-1]


@pytest.mark.parametrize(
    ("rules", "pool", "bid", "is_true"),
    [
        (WILD_TWOS, "Kh 2c 9d", "pair:K", True),
        (WILD_TWOS, "Kh 2c 9d", "two-pair:K,9", False),
        (WILD_TWOS, "2c 2d 9d", "pair:2", True),
        (WILD_TWOS, "2c 2d 9d", "trips:9", True),
        (WILD_TWOS, "2c 2d 9d", "trips:2", False),
        (WILD_TWOS, "Ah 2h 3h 4h 9c", "straight:5", False),
        (Rules(jokers=1), "X1 9h 7h 4h 3h", "flush:K,h", True),
        (Rules(jokers=1), "X1 Kc Kd Kh Ks", "of-a-kind:K,5", True),
        (Rules(jokers=2, flush="suit"), "X1 X2 Ah 9h 3h", "flush:h", True),
    ],
)
def test_the_worked_cases(rules, pool, bid, is_true):
    assert can_make(parse_bid(bid, rules), parse_cards(pool, rules), rules) == is_true


@pytest.mark.parametrize("rules", MIXES)
def test_evidence_uses_a_wild_card_only_where_natural_ones_fall_short(rules):
    rng = Random(2)
    for pool in (rng.sample(rules.deck, size) for size in range(2, 50, 5)):
        natural = set(pool) - rules.wild_cards
        for bid in rules.bids:
            found, without = evidence(bid, pool, rules), evidence(bid, natural, rules)
            substitutes = [card for card, _ in found.stood_for]
            short = sum(need.count for need in without.missing)
            assert sorted(found.used) == sorted([*without.used, *set(substitutes)])
            assert len(substitutes) == min(short, len(pool) - len(natural))
            assert sum(need.count for need in found.missing) == short - len(substitutes)
            assert found.made == can_make(bid, pool, rules)
            # What the wild cards stood for makes the bid, as natural cards.
            faces = notate([*without.used, *(min(need.cards) for _, need in found.stood_for)])
            assert naively_true(str(bid), faces) == found.made


@pytest.mark.parametrize(
    ("rules", "hand", "unseen"),
    [
        (WILD_TWOS, "Kh 2d 5h 4h", 2),
        (Rules(jokers=2, flush="suit"), "Ah X2 3h 9h", 49),
        (Rules(wild_twos=True, jokers=4), "X1 2c 2h Kd Ks", 1),
    ],
)
def test_chances_equal_the_share_of_all_possible_deals(rules, hand, unseen):
    hand = parse_cards(hand, rules)
    deals = [{*hand, *deal} for deal in combinations(set(rules.deck) - set(hand), unseen)]
    shares = [sum(can_make(bid, deal, rules) for deal in deals) / len(deals) for bid in rules.bids]
    assert list(chances(hand, unseen, rules)) == shares


@pytest.mark.parametrize("rules", MIXES)
def test_chances_agree_with_sampled_deals(rules):
    rng, samples = Random(3), 2000
    hand = parse_cards("Kh 2d 9h", rules)
    rest = [card for card in rules.deck if card not in hand]
    pools = [frozenset((*hand, *rng.sample(rest, 14))) for _ in range(samples)]
    for bid in rules.bids[::7]:
        exact = chance(bid, hand, 14, rules)
        sampled = sum(can_make(bid, pool, rules) for pool in pools) / samples
        assert abs(sampled - exact) <= 4 * sqrt(exact * (1 - exact) / samples)


def test_a_joker_is_an_error_under_rules_that_lack_it():
    with pytest.raises(ValueError, match="has no X2"):
        can_make(parse_bid("pair:K"), JOKERS[:2], Rules(jokers=1))
