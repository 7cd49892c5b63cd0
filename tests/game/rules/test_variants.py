import pickle
from itertools import product

import pytest

from game.rules import (
    ALL_BIDS,
    DECK,
    STANDARD_RULES,
    Kind,
    Malformed,
    Rank,
    Rules,
    Suit,
    bid_name,
    notate,
    parse_bid,
    parse_cards,
)
from game.rules.names import KIND_NAMES

EVERY_VARIANT = [
    Rules(wild_twos=wild_twos, jokers=jokers, flush=flush)
    for wild_twos, jokers, flush in product(
        (False, True), range(5), ("high", "low", "suit", "none")
    )
]


def flushes(rules):
    return [bid for bid in rules.bids if bid.kind is Kind.FLUSH]


def test_the_standard_rules_have_the_standard_deck_and_bids():
    assert STANDARD_RULES.deck == DECK
    assert STANDARD_RULES.bids == ALL_BIDS
    assert len(Kind) == 9
    assert len(KIND_NAMES) == 9
    assert len(Rank) == 13
    assert len(Suit) == 4


def test_low_flushes_are_the_same_bids_in_reverse_order():
    low = Rules(flush="low")
    assert set(low.bids) == set(ALL_BIDS)
    assert [bid.ranks[0].symbol for bid in flushes(low)[::4]] == list("AKQJT9876")
    assert low.beats(parse_bid("flush:A,h"), parse_bid("straight:A"))
    assert low.beats(parse_bid("straight-flush:A,h"), parse_bid("straight-flush:5,h"))


def test_flushes_by_suit_are_four_bids_on_one_level():
    rules = Rules(flush="suit")
    assert [str(bid) for bid in flushes(rules)] == ["flush:c", "flush:d", "flush:h", "flush:s"]
    assert str(rules.raises_over(flushes(rules)[0])[0]) == "full-house:2,3"


def test_without_flushes_the_straight_flushes_stay():
    assert set(Rules(flush="none").bids) == set(ALL_BIDS) - set(flushes(STANDARD_RULES))


def test_wild_cards_add_bids_above_the_royal_flush_by_count_and_then_rank():
    added = Rules(jokers=2).raises_over(parse_bid("straight-flush:A,c"))
    assert [str(bid) for bid in added] == [
        f"of-a-kind:{rank},{count}" for count in (5, 6) for rank in "23456789TJQKA"
    ]
    assert bid_name(Rules(wild_twos=True, jokers=4).bids[-1]) == "Twelve Aces"


def test_under_any_rules_every_bid_and_card_reads_back_and_has_its_own_name():
    for rules in EVERY_VARIANT:
        assert tuple(parse_bid(str(bid).swapcase(), rules) for bid in rules.bids) == rules.bids
        assert parse_cards(" ".join(notate(rules.deck)).swapcase(), rules) == rules.deck
        assert len(set(map(bid_name, rules.bids))) == len(rules.bids)


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        ({}, "flush:h", "names its top card too"),
        ({}, "of-a-kind:K,5", "Without wild cards"),
        ({"flush": "suit"}, "flush:K,h", "names only its suit"),
        ({"flush": "suit"}, "flush", "like flush:s"),
        ({"flush": "none"}, "flush:K,h", "no flush bids"),
        ({"jokers": 1}, "of-a-kind:K,6", "only count above four of a kind is 5"),
        ({"wild_twos": True}, "of-a-kind:K,4", "from 5 to 8"),
        ({"wild_twos": True}, "of-a-kind:5,K", "'K' is not a count"),
        ({"wild_twos": True}, "of-a-kind:K", "like of-a-kind:A,8"),
    ],
)
def test_a_bid_that_the_rules_lack_is_refused_with_the_reason(rules, text, reason):
    with pytest.raises(Malformed, match=reason):
        parse_bid(text, Rules(**rules))


@pytest.mark.parametrize(("jokers", "text"), [(0, "X1"), (2, "x3"), (4, "X5"), (4, "X")])
def test_a_joker_that_the_deck_lacks_is_not_a_card(jokers, text):
    with pytest.raises(Malformed, match="not a card"):
        parse_cards(text, Rules(jokers=jokers))


def test_jokers_and_wild_bids_can_be_sent_to_another_process():
    rules = Rules(jokers=4, flush="suit")
    assert pickle.loads(pickle.dumps((rules.deck, rules.bids))) == (rules.deck, rules.bids)
