"""The names that players go by."""

import random

import regex
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.text.look_alikes import as_latin
from accounts.text.random_names import BY_LANGUAGE
from accounts.text.text import clean_label
from accounts.text.word_filter import find_word, objection_to

LONGEST_NAME = 24

_STAFF_WORDS = ("admin", "administrator", "moderator")
_IMITATED_BADGE = regex.compile(r"^(bot|mod)$|[(\[{<]\s*(bot|mod|staff|verified)\s*[)\]}>]")


def friendly_name() -> str:
    """In the language of whoever is being answered."""
    return random.choice(BY_LANGUAGE[get_language()].names())


def clean_name(name: str, *, is_staff: bool = False) -> str:
    name = clean_label(name, most=LONGEST_NAME, code="invalid_name")
    claims_role = find_word(name, _STAFF_WORDS) or _IMITATED_BADGE.search(as_latin(name))
    if claims_role and not is_staff:
        raise Refusal("invalid_name", _("That name could be taken for a moderator's or a bot's."))
    if objection := objection_to(name):
        raise Refusal("invalid_name", objection)
    return name
