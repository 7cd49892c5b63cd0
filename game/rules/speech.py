"""Reading a move as people say it: "two kings", "kk55", "9 high straight".

What could mean two bids is refused, never guessed.
"""

import re
import unicodedata
from dataclasses import dataclass, field

from game.rules.bids import ALL_BIDS, CALL, SET_SIZES, SUITED_KINDS, AnyKind, Bid, Kind, Move
from game.rules.cards import Rank, Suit
from game.rules.errors import Malformed, quoted
from game.rules.house_rules import STANDARD_RULES, Rules
from game.rules.legal_bids import make_bid
from game.rules.names import RANK_NAMES, SUIT_NAMES, bid_phrase
from game.rules.notation import parse_bid
from game.rules.phrases import Phrase, Translate, gettext_noop

_CALLS = ("bs", "b s", "call", "call bs", "bullshit", "call bullshit", "liar")
_FILLERS = ("of", "and", "in", "the", "to", "with", "high", "card", "over", "i", "bid")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "1": 1, "2": 2, "3": 3, "4": 4}
_SETS = {"pair": 2, "trips": 3, "quads": 4}
_KINDS = {
    kind.value: kind
    for kind in (Kind.TWO_PAIR, Kind.STRAIGHT, Kind.FLUSH, Kind.FULL_HOUSE, Kind.STRAIGHT_FLUSH)
}
_KIND_BY_SIZES = {sizes: kind for kind, sizes in SET_SIZES.items()}

_SYMBOLS = {rank.symbol.lower(): rank for rank in Rank} | {"10": Rank.TEN}
_SINGULARS = _SYMBOLS | {one.lower(): rank for rank, (one, _) in RANK_NAMES.items()}
_PLURALS = {f"{symbol}s": rank for symbol, rank in _SYMBOLS.items()} | {
    several.lower(): rank for rank, (_, several) in RANK_NAMES.items()
}
_SUITS = {word: suit for suit, name in SUIT_NAMES.items() for word in (name, name[:-1], suit)}

_SYMBOL = "10|[2-9tjqka]"
# Applied in order, these leave one word for each thing that can be said.
_REWRITES = {
    r"[♣♧]": " clubs ",
    r"[♦♢]": " diamonds ",
    r"[♥♡]": " hearts ",
    r"[♠♤]": " spades ",
    r"\bdeuce": "two",
    r"\b(three|3) of a kind\b|\b(trip|triple|set)\b": "trips",
    r"\b(four|4) of a kind\b|\bquad\b": "quads",
    r"(^|\b(?:and|bid|with) )an? (?!high\b|to\b|[tjqka]\b|2 3\b|5 straight)": r"\1",
    r"\b(two|2) ?pairs?\b": "two-pair",
    r"\bfull ?house\b|\b(full|boat|fh)\b": "full-house",
    r"\bstraight ?flush\b|\bsf\b": "straight-flush",
    r"\broyal( flush| straight-flush)?\b": "straight-flush ace",
    r"\bwheel\b": "straight five",
    r"\bbroadway\b": "straight ace",
    r"\bfrom (?=\w+ to\b)": "",
    rf"^([234]) ?x ?({_SYMBOL})s?$|^([234])([jqka])s?$": r"\1\3 \2\4s",
}
_RUN_OF_CARDS = re.compile(rf"((?:{_SYMBOL})+)([cdh]?)")


@dataclass
class _Said:
    """What was said. A rank's count is `None` where it was only a plural: "kings"."""

    kinds: set[Kind] = field(default_factory=set)
    ranks: dict[Rank, int | None] = field(default_factory=dict)
    suits: set[Suit] = field(default_factory=set)

    def add(self, rank: Rank, count: int | None) -> None:
        self.ranks[rank] = (self.ranks[rank] or 2) + (count or 2) if rank in self.ranks else count


def parse_speech(text: str, translate: Translate = str, rules: Rules = STANDARD_RULES) -> Move:
    """Read English, the notation, or a bid's whole name in the language of `translate`."""
    if ":" in text:
        return parse_bid(text, rules)
    plain = _plain(text)
    if plain in _CALLS:
        return CALL
    try:
        return _bid(_words(plain))
    except Malformed:
        for bid in ALL_BIDS:
            if _plain(bid_phrase(bid).render(translate)) == plain:
                return bid
        raise


def _plain(text: str) -> str:
    folded = re.sub("['’\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", text).casefold())
    return re.sub(r"[\s,.!?&+/_\-–—]+", " ", folded).strip()


def _words(plain: str) -> list[str]:
    for pattern, replacement in _REWRITES.items():
        plain = re.sub(pattern, replacement, plain)
    return plain.split()


def _bid(words: list[str]) -> Bid:
    said = _listen(words)
    if len(said.kinds) > 1 or not said.ranks:
        raise _unclear()
    kind = said.kinds.pop() if said.kinds else _implied_kind(said, words)
    if kind in SUITED_KINDS and not said.suits and _has_spade_letter(words):
        said.suits.add(Suit.SPADES)
    return make_bid(kind, _ranks(kind, said), _suit(kind, said))


def _listen(words: list[str]) -> _Said:
    said = _Said()
    count = None
    for index, word in enumerate(words):
        if _is_count(words, index) or word in _SETS:
            if count:
                raise _unclear()
            count = (_COUNTS | _SETS)[word]
        elif word in _SINGULARS or word in _PLURALS:
            rank = (_SINGULARS | _PLURALS)[word]
            said.add(rank, count or (None if word in _PLURALS else 1))
            count = None
        elif word in _KINDS:
            said.kinds.add(_KINDS[word])
        elif word in _SUITS:
            said.suits.add(_SUITS[word])
        elif run := _RUN_OF_CARDS.fullmatch(word):
            for symbol in re.findall(_SYMBOL, run[1]):
                said.add(_SYMBOLS[symbol], 1)
            said.suits.update(map(Suit, run[2]))
        elif word not in _FILLERS:
            raise _malformed(gettext_noop("%(word)s is not part of a bid."), word=quoted(word))
    if count:  # Said after its rank: "kings, three of a kind".
        if len(said.ranks) != 1 or set(said.ranks.values()) - {None, 1, count}:
            raise _unclear()
        said.ranks = dict.fromkeys(said.ranks, count)
    return said


def _is_count(words: list[str], index: int) -> bool:
    """Whether a number counts cards ("two kings", "3 q") or is a card itself ("two high")."""
    word, following = words[index], words[index + 1 : index + 2]
    if word not in _COUNTS or not following:
        return False
    if following[0] in _PLURALS or word not in _SINGULARS:
        return True
    if words in (["3", "3"], ["4", "4"]):
        raise _malformed(gettext_noop("A pair, or more? Type it like 33, or three 3s."))
    return len(words) == 2 and following[0] in _SINGULARS


def _has_spade_letter(words: list[str]) -> bool:
    """In a flush, "ks" is the King of spades rather than Kings."""
    return any(word in _PLURALS and word[:-1] in _SYMBOLS for word in words)


def _implied_kind(said: _Said, words: list[str]) -> AnyKind:
    counts = list(said.ranks.values())
    if counts == [1] * 5 or ("to" in words and counts == [1, 1]):
        return Kind.STRAIGHT_FLUSH if said.suits else Kind.STRAIGHT
    if "over" in words and counts == [None, None]:
        raise _malformed(gettext_noop("Two pair, or a full house? Say which."))
    plural = 1 if "high" in words else 2
    sizes = tuple(sorted((count or plural for count in counts), reverse=True))
    if sizes not in _KIND_BY_SIZES:
        raise _unclear()
    return _KIND_BY_SIZES[sizes]


def _ranks(kind: AnyKind, said: _Said) -> list[Rank]:
    sizes = SET_SIZES.get(kind, (1,))
    if any(count not in (None, 1, *sizes) for count in said.ranks.values()):
        raise _unclear()
    if kind in (Kind.STRAIGHT, Kind.STRAIGHT_FLUSH) and len(said.ranks) > 1:
        return [_top_of_run(set(said.ranks))]
    if len(said.ranks) != len(sizes):
        raise _unclear()
    ranks, counts = list(said.ranks), list(said.ranks.values())
    if kind is Kind.FULL_HOUSE and counts in ([2, 2], [3, 3]):
        raise _unclear()
    is_pair_first = counts[0] == 2 or counts[-1] == 3
    return ranks[::-1] if is_pair_first else ranks


def _top_of_run(ranks: set[Rank]) -> Rank:
    """The top card of the straight with these five ranks, or with these two ends."""
    for bid in ALL_BIDS:
        run = [need.rank for need in bid.needs]
        if bid.kind is Kind.STRAIGHT and ranks in (set(run), {run[0], run[-1]}):
            return bid.ranks[0]
    raise _malformed(gettext_noop("A straight is five ranks in a row."))


def _suit(kind: AnyKind, said: _Said) -> Suit | None:
    if kind not in SUITED_KINDS:
        if said.suits:
            raise _malformed(gettext_noop("Only a flush or a straight flush names a suit."))
        return None
    if len(said.suits) != 1:
        raise _malformed(gettext_noop("Name one suit, like king high flush in hearts."))
    return said.suits.pop()


def _unclear() -> Malformed:
    return _malformed(gettext_noop("Say a whole bid, like two kings, kk55 or 9 high straight."))


def _malformed(template: str, **values: object) -> Malformed:
    return Malformed("malformed_move", Phrase(template, **values))
