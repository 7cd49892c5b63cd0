"""Checking what people type. It is kept as typed, or refused with the reason."""

import regex
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal

_CHARACTER = regex.compile(r"\X")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]")
_DIRECTION = regex.compile(r"\p{Bidi_Control}")
_BLANK = r"\p{Default_Ignorable_Code_Point}\p{Cf}\u2800"
_VISIBLE = regex.compile(rf"[^{_BLANK}\p{{Z}}\p{{M}}]")
_INVISIBLE = regex.compile(rf"[{_BLANK}]")
# Invisible, but needed: joiners and selectors after what they modify, and the tags of a flag.
_NEEDED = regex.compile(
    r"(?<=\S)[\u200c\u200d\u180b-\u180f\p{Variation_Selector}]"
    r"|\U0001f3f4[\U000e0020-\U000e007e]{1,6}\U000e007f"
)
_PILE_OF_MARKS = regex.compile(r"[\p{M}\u200c\u200d]{7}")
# The longest emoji take this many code points.
_MOST_CODE_POINTS = 10


def clean_text(text: str, *, most: int, code: str) -> str:
    """Trim `text`, and refuse it unless it is one visible line of at most `most` characters."""
    text = text.strip()
    if problem := _problem(text, most):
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
