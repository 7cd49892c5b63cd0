"""The worked cases that come with the rules."""

import json
from pathlib import Path

import pytest

from game.rules import Malformed, can_make, chance, parse_bid, parse_cards

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


@pytest.mark.parametrize("case", CASES["can_make"], ids=str)
def test_a_pool_makes_a_bid_or_not(case):
    assert can_make(parse_bid(case["bid"]), parse_cards(case["cards"])) is case["expect"]


@pytest.mark.parametrize("case", CASES["beats"], ids=str)
def test_a_bid_beats_another_or_not(case):
    assert parse_bid(case["bid"]).beats(parse_bid(case["last"])) is case["expect"]


@pytest.mark.parametrize("case", CASES["chance"], ids=str)
def test_a_bid_has_its_exact_chance(case):
    found = chance(parse_bid(case["bid"]), parse_cards(case["hand"]), unseen=case["unseen"])
    assert found == pytest.approx(case["expect"], abs=1e-12)


@pytest.mark.parametrize("text", CASES["not_a_bid"])
def test_what_is_not_a_bid_is_refused(text):
    with pytest.raises(Malformed):
        parse_bid(text)
