"""Checking what people type. It is kept as typed, or refused with the reason."""

import regex
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal

_CHARACTER = regex.compile(r"\X")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]")
_DIRECTION = regex.compile(r"\p{Bidi_Control}")
# Hints that keyboards and apps add unasked: direction marks, and where a word may or may not break.
_HINTS = "\u200e\u200f\u061c\u200b\u2060\u00ad\u034f"
_WITHOUT_HINTS = str.maketrans("", "", _HINTS)
# What apps wrap around copied text: embeddings, isolates and a byte order mark. Unbalanced, the
# first two could turn the text beside them.
_WRAPPERS = "\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff"
_WITHOUT_WRAPPERS = str.maketrans("", "", _WRAPPERS)
_BREAKS_AS_SPACES = str.maketrans(dict.fromkeys("\r\n\t\u2028\u2029", " "))
# Keyboards leave these behind when the letter or emoji before them is deleted.
_STRAY_JOINER = regex.compile(r"(?<!\S)[\u200c\u200d\ufe0e\ufe0f]+")
_BLANK = r"\p{Default_Ignorable_Code_Point}\p{Cf}\u2800"
_VISIBLE = regex.compile(rf"[^{_BLANK}\p{{Z}}\p{{M}}]")
_INVISIBLE = regex.compile(rf"[{_BLANK}]")
# Invisible, but needed: joiners and selectors after what they modify, the tags of a flag, and the
# break between two words in a script that has no spaces.
_NEEDED = regex.compile(
    r"(?<=\S)[\u200c\u200d\u180b-\u180f\p{Variation_Selector}]"
    r"|\U0001f3f4[\U000e0020-\U000e007e]{1,6}\U000e007f"
    r"|(?<=[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}])\u200b"
    r"|\p{Prepended_Concatenation_Mark}"  # Arabic signs that Unicode counts as formatting.
)
_PILE_OF_MARKS = regex.compile(r"[\p{M}\u200c\u200d]{7}")
# The longest emoji take this many code points.
_MOST_CODE_POINTS = 10


def clean_label(text: str, *, most: int, code: str) -> str:
    """Trim a name. It must be one line of at most `most` characters, with none hidden inside."""
    text = text.strip().strip(f" {_HINTS}{_WRAPPERS}")
    if problem := _problem(text, most):
        raise Refusal(code, problem)
    return text


def clean_prose(text: str, *, most: int, code: str) -> str:
    """As `clean_label`, but it keeps harmless hints, and a paste's line breaks become spaces."""
    text = text.replace("\r\n", " ").translate(_BREAKS_AS_SPACES | _WITHOUT_WRAPPERS).strip()
    bare = _STRAY_JOINER.sub("", text.translate(_WITHOUT_HINTS)).strip()
    # Hints are not counted as characters, but they cannot make a text of any size.
    if problem := _problem(text if len(text) > most * _MOST_CODE_POINTS else bare, most):
        raise Refusal(code, problem)
    return text


def _problem(text: str, most: int) -> str | None:
    if not text:
        return _("Type something first.")
    if len(text) > most * _MOST_CODE_POINTS or len(_CHARACTER.findall(text)) > most:
        return _("That is too long: the limit is %(most)d characters.") % {"most": most}
    if _CONTROL.search(text):
        return _("Line breaks and other control characters are not allowed.")
    if _DIRECTION.search(text):
        return _("Characters that override the text's direction are not allowed.")
    if not _VISIBLE.search(text) or _INVISIBLE.search(_NEEDED.sub("", text)):
        return _("Invisible characters are not allowed.")
    if _PILE_OF_MARKS.search(text):
        return _("Too many accents are piled on one letter.")
    return None
