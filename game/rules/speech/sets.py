"""Bids made of equal ranks: "king high", "two kings", "fives full of kings"."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.bids import FEWEST_OF_A_KIND, SET_SIZES, Bid, Kind, WildKind
from game.rules.cards import Rank
from game.rules.errors import malformed
from game.rules.phrases import gettext_noop
from game.rules.speech.words import Words, fits, ranks_in

_KIND_BY_SIZES = {sizes: kind for kind, sizes in SET_SIZES.items()}
_JOINERS = "(and|dash|with|and? over|full (of|with)?)?"


class _Group(NamedTuple):
    """Cards of one rank. `size` is None where it was not said, as in "kings"."""

    rank: Rank
    size: int | None


def read_sets(words: Words) -> Iterator[Bid]:
    if fits(words, "RANK | RANK PLURAL? (high|high_card) | (high|high_card of?) RANK"):
        yield Bid(Kind.HIGH, tuple(ranks_in(words)))
    elif fits(words, "RANK PLURAL? set"):
        yield from bid_of_sizes({ranks_in(words)[0]: words[-1].value})
    elif _is_two_ranks(words):
        yield from bid_of_sizes(dict.fromkeys(ranks_in(words), 2))
    elif group := _group(words, is_alone=True):
        yield from bid_of_sizes({group.rank: group.size or 2})
    yield from _read_two_groups(words)


def bid_of_sizes(sizes: dict[Rank, int]) -> Iterator[Bid]:
    """The bid, if there is one, that is so many cards of each rank."""
    ranks = tuple(sorted(sizes, key=lambda rank: sizes[rank], reverse=True))
    shape = tuple(sizes[rank] for rank in ranks)
    if shape in _KIND_BY_SIZES:
        yield Bid(_KIND_BY_SIZES[shape], ranks)
    elif len(shape) == 1 and shape[0] >= FEWEST_OF_A_KIND:
        yield Bid(WildKind.OF_A_KIND, ranks, count=shape[0])


def _is_two_ranks(words: Words) -> bool:
    """As in "k and 5". The marks of "3,9" and "3/7" could as well give a count or a range."""
    is_joined = any(word.text in ("and", "&") for word in words)
    differ = len(set(ranks_in(words))) == 2
    return is_joined and differ and fits(words, "RANK PLURAL? and RANK PLURAL?")


def _group(words: Words, *, is_alone: bool = False) -> _Group | None:
    """A number counts the number after it only when they are alone: "2 2 3 3" lists cards."""
    ranks = ranks_in(words)
    if fits(words, "RANK PLURAL"):
        return _Group(ranks[0], None)
    if fits(words, "rank rank+") and len(set(ranks)) == 1:
        return _Group(ranks[0], len(ranks))
    if fits(words, "set of? RANK PLURAL? | COUNT (times RANK PLURAL? | RANK PLURAL | rank)") or (
        is_alone and fits(words, "COUNT number")
    ):
        return _Group(ranks[-1], words[0].value)
    if fits(words, "(rank | RANK PLURAL) times COUNT"):
        return _Group(ranks[0], words[-1].value)
    return None


def _read_two_groups(words: Words) -> Iterator[Bid]:
    named, words = _take_name(words)
    for left, joiner, right in _splits(words):
        if "full" in joiner and named is Kind.TWO_PAIR:
            continue
        kind = Kind.FULL_HOUSE if "full" in joiner else named
        # "Full house 5 k" has two ranks, but "full house 3 kings" may have only one.
        takes_bare_rank = kind is not None and (bool(joiner) or len(words) == 2)
        first, second = (
            _Group(ranks_in(side)[0], None)
            if takes_bare_rank and fits(side, "RANK")
            else _group(side)
            for side in (left, right)
        )
        if first and second and (kind or "dash" not in joiner):
            yield from _bid_of_groups(first, second, kind, joiner)


def _splits(words: Words) -> Iterator[tuple[Words, set[str], Words]]:
    """Each way to part the words in two, with the tags of those that join the parts."""
    for end in range(1, len(words)):
        # The 2 of "pair 2 kings" may well count the Kings.
        if len(words) > 2 and fits(words[end - 1 : end + 1], "number RANK"):
            continue
        for start in range(end, min(end + 3, len(words))):
            if fits(words[end:start], _JOINERS):
                yield words[:end], {word.tag for word in words[end:start]}, words[start:]


def _take_name(words: Words) -> tuple[Kind | None, Words]:
    """The kind that is named at either end, and the other words."""
    if fits(words[:1], "two_pair|full_house|full"):
        name, rest = words[0], words[2:] if fits(words[1:2], "of|with") else words[1:]
    elif fits(words[-1:], "two_pair|full_house"):
        name, rest = words[-1], words[:-1]
    else:
        return None, words
    return Kind.TWO_PAIR if name.tag == "two_pair" else Kind.FULL_HOUSE, rest


def _bid_of_groups(
    first: _Group, second: _Group, kind: Kind | None, joiner: set[str]
) -> Iterator[Bid]:
    if kind is None and "over" in joiner and not (first.size or second.size):
        raise malformed(gettext_noop("Two pair, or a full house? Say which."))
    unsaid = (2, 2)
    if kind is Kind.FULL_HOUSE:
        is_pair_first = first.size == 2 or second.size == 3
        if is_pair_first and "full" in joiner:
            return
        unsaid = (2, 3) if is_pair_first else (3, 2)
    if first.rank != second.rank:
        sizes = {first.rank: first.size or unsaid[0], second.rank: second.size or unsaid[1]}
        yield from (bid for bid in bid_of_sizes(sizes) if kind in (None, bid.kind))
