import contextlib
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules import ALL_BIDS, Malformed, bid_name, parse_bid
from game.rules.speech import parse_speech

MANUAL = Path(__file__).parents[3] / "docs" / "playing.md"

SAYINGS = {
    "bs": ["BS", "b.s.", "Call", "bullshit!"],
    "high:K": ["k", "a king", "King high", "one king", "1 k", "high card K", "kings high"],
    "high:A": ["a", "an ace", "a high", "ace"],
    "high:2": ["two high", "2", "a deuce"],
    "pair:K": ["two kings", "2 kings", "kk", "K K", "2k", "2 K's", "kings", "a pair of kings"],
    "pair:A": ["aa", "a a", "pair of a", "2 as", "pair aces"],
    "pair:T": ["1010", "tt", "two 10s", "２ １０s", "  Two\u00a0TENS. "],
    "pair:2": ["2 2", "22", "two twos", "deuces"],
    "pair:3": ["33", "two threes", "2 3s"],
    "two-pair:K,5": [
        "kk55",
        "55KK",
        "k k 5 5",
        "kings and fives",
        "two pair 5 k",
        "2 pairs, kings over 5s",
        "two kings & two fives",
        "a pair of fives and a pair of kings",
    ],
    "two-pair:3,2": ["two pair 2 3", "two pair, twos and threes", "2233"],
    "trips:Q": ["qqq", "3 q", "3xq", "trip queens", "set of queens", "queens, three of a kind"],
    "trips:3": ["333", "three threes", "3 3s", "three of a kind 3"],
    "straight:9": [
        "9 high straight",
        "a nine-high straight",
        "straight to the 9",
        "56789",
        "9 8 7 6 5",
        "5 to 9",
        "straight 5-9",
        "straight from 5 to 9",
        "straight from 5",
        "a straight starting at the five",
    ],
    "straight:5": ["a2345", "a 2 3 4 5", "a to 5", "A-5 straight", "wheel"],
    "straight:A": ["10jqka", "broadway", "a high straight", "ten to ace"],
    "flush:K,h": ["king high flush in hearts", "kh flush", "flush K♥️", "heart flush, king high"],
    "flush:A,s": ["as flush", "flush a s", "ace-high spade flush"],
    "full-house:5,K": [
        "555kk",
        "kk555",
        "fives full of kings",
        "full house 5 k",
        "boat, fives over kings",
        "two kings and three fives",
        "full house, pair of kings, fives",
        "trip 5s with a pair of kings",
    ],
    "quads:4": ["4444", "four fours", "4 4s", "quad 4s", "four of a kind, fours"],
    "straight-flush:9,d": ["9 high straight flush diamonds", "56789d", "sf 9d", "5 to 9 of ♦"],
    "straight-flush:A,c": [
        "sf from 10 in clubs",
        "royal flush in clubs",
        "royal clubs",
        "a royal flush, c",
    ],
}


@pytest.mark.parametrize(
    ("text", "move"), [(text, move) for move, texts in SAYINGS.items() for text in texts]
)
def test_a_move_is_read_as_people_say_it(text, move):
    assert str(parse_speech(text)) == move


@pytest.mark.parametrize(
    "wording",
    [
        *("i have %s", "I’ve got %s", "i got %s", "I say %s", "i'll say: %s", "let's say %s"),
        *("there are %s", "there's %s", "I think there are at least %s", "how about %s"),
        *("my bid is %s", "ok, %s", "i'll go with %s", "%s please", "%s, I think"),
    ],
)
def test_the_words_that_lead_into_a_bid_or_out_of_it_change_nothing(wording):
    for text in ("two kings", "a 9 high straight", "555kk", "k"):
        assert parse_speech(wording % text) == parse_speech(text)


@pytest.mark.parametrize("rank", "2456789TJQKA")
def test_a_rank_may_stand_before_its_kind_or_beside_another(rank):
    assert parse_speech(f"{rank} trips") == parse_bid(f"trips:{rank}")
    assert parse_speech(f"{rank} quads") == parse_bid(f"quads:{rank}")
    assert parse_speech(f"{rank} and 3") == parse_speech(f"{rank}{rank}33")
    assert parse_speech(f"threes & {rank}") == parse_speech(f"{rank}{rank}33")


def test_every_bid_is_read_from_its_name_and_from_its_notation():
    for bid in ALL_BIDS:
        assert parse_speech(bid_name(bid)) == parse_speech(str(bid)) == bid


def test_a_bid_is_read_from_its_translated_name():
    german = {"Pair of %(ranks)s": "Ein Paar %(ranks)s", "Kings": "Könige"}
    assert parse_speech("ein paar KÖNIGE", lambda text: german.get(text, text)) == parse_bid(
        "pair:K"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "whole bid"),
        ("pair", "whole bid"),
        ("k5", "whole bid"),
        ("kkkkk", "whole bid"),
        ("kings full", "whole bid"),
        ("three pair kings", "whole bid"),
        ("two pair kkk55", "whole bid"),
        ("full house kk55", "whole bid"),
        ("full house kkk555", "whole bid"),
        ("pair of kings straight", "whole bid"),
        ("two kinds", "'kinds' is not part"),
        ("straight from jack", "both ends"),
        ("straight from ace", "both ends"),
        ("pair from 5", "whole bid"),
        ("three kings and 5", "whole bid"),
        ("i have", "whole bid"),
        ("i have no kings", "'no' is not part"),
        ("3 3", "A pair, or more"),
        ("kings over fives", "Two pair, or a full house"),
        ("qka23", "five ranks in a row"),
        ("5 to 10", "five ranks in a row"),
        ("4 high straight", "at least a 5"),
        ("king high flush", "one suit"),
        ("royal flush hearts spades", "one suit"),
        ("9 high hearts", "Only a flush"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        parse_speech(text)


WORDS = sorted({word for texts in SAYINGS.values() for text in texts for word in text.split()})


@given(st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join))
def test_any_text_gives_a_move_or_is_malformed(text):
    with contextlib.suppress(Malformed):
        assert parse_speech(text) in (*ALL_BIDS, "bs")


def test_the_manuals_typed_bids_mean_what_it_says():
    section = MANUAL.read_text(encoding="utf-8").split("## Typing a bid")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (`.+`) \| (.+) \|$", section, re.MULTILINE)
    assert len(rows) >= 9
    for typed, name in rows:
        for text in re.findall("`(.+?)`", typed):
            assert bid_name(parse_speech(text)) == name
