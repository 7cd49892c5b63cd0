from collections import Counter

import pytest

from game.rules import ALL_BIDS, bid_name, bid_phrase, parse_bid, raises_over


def test_there_are_372_bids_on_315_levels_lowest_first():
    assert list(Counter(bid.kind for bid in ALL_BIDS).values()) == [
        13, 13, 78, 13, 10, 36, 156, 13, 40
    ]  # fmt: skip
    levels = [bid.level for bid in ALL_BIDS]
    assert levels == sorted(levels)
    assert set(levels) == set(range(315))


def test_the_raises_over_a_bid_are_exactly_those_that_beat_it():
    assert raises_over(None) == ALL_BIDS
    for last in ALL_BIDS:
        assert raises_over(last) == tuple(bid for bid in ALL_BIDS if bid.beats(last))


def test_every_bid_has_its_own_name():
    assert len({bid_name(bid) for bid in ALL_BIDS}) == len(ALL_BIDS)


@pytest.mark.parametrize(
    ("notation", "name"),
    [
        ("high:A", "Ace high"),
        ("pair:K", "Pair of Kings"),
        ("two-pair:K,5", "Two pair, Kings and Fives"),
        ("trips:6", "Three Sixes"),
        ("straight:9", "Nine-high straight"),
        ("flush:K,h", "King-high flush in hearts"),
        ("full-house:5,K", "Fives full of Kings"),
        ("quads:2", "Four Twos"),
        ("straight-flush:5,c", "Five-high straight flush in clubs"),
        ("straight-flush:A,s", "Royal flush in spades"),
    ],
)
def test_bids_are_named_as_at_a_poker_table(notation, name):
    assert bid_name(parse_bid(notation)) == name


def test_a_name_is_translated_part_by_part():
    german = {"Pair of %(ranks)s": "Paar %(ranks)s", "Kings": "Könige"}
    phrase = bid_phrase(parse_bid("pair:K"))
    assert phrase.render(lambda text: german.get(text, text)) == "Paar Könige"
