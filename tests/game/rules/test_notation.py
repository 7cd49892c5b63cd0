import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules import ALL_BIDS, CALL, DECK, Malformed, notate, parse_bid, parse_cards, parse_move


def test_every_bid_and_card_reads_back_as_itself():
    assert [parse_bid(str(bid).swapcase()) for bid in ALL_BIDS] == list(ALL_BIDS)
    assert parse_cards(" ".join(notate(DECK)).swapcase()) == DECK


@pytest.mark.parametrize(
    "typed",
    [
        "Kh Tc",
        "kH 10C",
        "K♥ 10♣",
        "K♡,T♧",
        "K♥\ufe0f, 10♣\ufe0e",
        "  K h ,\t10 c ",
        "Kh\u00a0Tc\r\n",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert notate(parse_cards(typed)) == ["Kh", "Tc"]


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        (" PAIR : 10 ", "pair:T"),
        ("two-pair:5,k", "two-pair:K,5"),
        ("Flush: k , ♥\ufe0f", "flush:K,h"),
        ("full - house:5,K", "full-house:5,K"),
        (" Bs ", CALL),
    ],
)
def test_moves_are_read_as_people_type_them(typed, notation):
    assert str(parse_move(typed)) == notation


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pear:K", "not a kind of bid"),
        ("pair", "wrong number of details"),
        ("pair:K,h", "wrong number of details"),
        ("pair:1", "'1' is not a rank"),
        ("pair:\u212a", "is not a rank"),
        ("flush:K,x", "'x' is not a suit"),
        ("flush:5,h", "at least a 6"),
        ("full-house:K,K", "two different ranks"),
    ],
)
def test_a_malformed_bid_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_bid(text)


@pytest.mark.parametrize(
    ("text", "cause"), [("Kh k♥", "Kh is repeated"), ("Kh 1c", "'1c' is not a card"), ("K", "'K'")]
)
def test_malformed_cards_name_their_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_cards(text)


@given(st.text() | st.text("pairhflus-:,KT10♥ %"))
def test_any_text_is_read_or_is_malformed(text):
    for parse in (parse_move, parse_cards):
        try:
            parse(text)
        except Malformed as error:
            assert 0 < len(str(error)) < 600  # noqa: PT017
