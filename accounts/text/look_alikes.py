"""Telling when two pieces of text would be taken for each other."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import TypeVar

import regex

T = TypeVar("T")

_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
# Latin letters and digits that pass for each other, once case is ignored.
_LATIN_TWINS = str.maketrans("i1|0", "lllo")


@lru_cache(maxsize=20_000)
def looks(text: str) -> frozenset[str]:
    """Two texts that differ only by case, spacing, or unseen or look-alike letters share one."""
    # Both ways, since a letter and its capital may pass for different Latin ones.
    return frozenset(
        as_latin(variant).replace(" ", "").translate(_LATIN_TWINS).replace("rn", "m")
        for variant in (text, text.casefold())
    )


def as_latin(text: str) -> str:
    """In lower case, with other scripts' copies of Latin letters replaced by the real ones."""
    text = unicodedata.normalize("NFKD", _UNSEEN.sub("", text))
    if text.isascii():
        return text.lower()
    # Capitals first: the Cyrillic Ve passes for a B, but only as a capital.
    return text.translate(_latin_copies()).casefold().translate(_latin_copies()).lower()


def table_labels(people: Mapping[T, tuple[str, str]]) -> dict[T, str]:
    """From each one's name and kind. Bots and accounts keep the plain name, then the earliest."""
    ranked = sorted(people, key=lambda person: people[person][1] not in ("bot", "account"))
    return dict(zip(ranked, distinct_labels([people[person][0] for person in ranked]), strict=True))


def distinct_labels(names: Sequence[str]) -> list[str]:
    """The names, with a number after any that looks like an earlier one."""
    taken = {look for name in names for look in looks(name)}
    seen: set[str] = set()
    labels = []
    for name in names:
        label, number = name, 1
        if looks(name) & seen:
            while looks(label) & taken:
                number += 1
                label = f"{name} ({number})"
            taken |= looks(label)
        seen |= looks(name)
        labels.append(label)
    return labels


@cache
def _latin_copies() -> dict[int, str]:
    # Unicode's table of confusables takes a moment to load, and most names never need it.
    from confusable_homoglyphs.confusables import confusables_data

    return {
        ord(character): twin["c"]
        for key, twins in confusables_data.items()
        if len(character := key.strip("\u200e")) == 1 and not character.isascii()
        for twin in twins
        if twin["c"].isascii()
    }
