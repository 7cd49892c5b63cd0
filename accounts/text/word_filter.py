"""The moderators' list of blocked words. It matches whole words, so Scunthorpe is welcome."""

from collections.abc import Iterable

import regex
from django.utils.translation import gettext as _

from accounts.models import BlockedWord
from accounts.text.look_alikes import as_latin

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}@$]+")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_DIGITS_AS_LETTERS = str.maketrans("013457@$", "oieastas")
# These scripts put no spaces between words, so a word there can only be looked for inside others.
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}]")


def objection_to(text: str) -> str | None:
    """The message for a text that has a blocked word."""
    word = find_word(text, BlockedWord.objects.values_list("word", flat=True))
    return word and _("“%(word)s” is not allowed here.") % {"word": word}


def find_word(text: str, words: Iterable[str]) -> str | None:
    """Sees through case, look-alike letters, digits for letters, and digits tacked on."""
    latin = as_latin(text)
    readings = (_spaced(latin), f" {' '.join(_LETTERS.findall(latin))} ")
    for word in words:
        sought = _spaced(as_latin(word))
        if _UNSPACED.search(sought):
            sought = sought.strip()
        if sought.strip() and any(sought in reading for reading in readings):
            return word
    return None


def _spaced(latin: str) -> str:
    words = (w if w.isdigit() else w.translate(_DIGITS_AS_LETTERS) for w in _WORD.findall(latin))
    return f" {' '.join(words)} "
