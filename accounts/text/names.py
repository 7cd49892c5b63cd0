"""The names that players go by."""

import random

import regex
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.text.look_alikes import as_latin
from accounts.text.text import clean_label
from accounts.text.word_filter import find_word, objection_to

LONGEST_NAME = 24

_STAFF_WORDS = ("admin", "administrator", "moderator")
_IMITATED_BADGE = regex.compile(r"^(bot|mod)$|[(\[{<]\s*(bot|mod|staff|verified)\s*[)\]}>]")

_MOODS = (
    "Bold Brave Breezy Bright Calm Cheery Clever Cosy Crafty Daring Eager Fancy Gentle Happy "
    "Jolly Keen Lively Lucky Mellow Merry Nimble Plucky Quick Quiet Sly Snappy Sunny Witty"
)
_ANIMALS = (
    "Badger Bison Crane Dingo Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala Lemur Llama "
    "Lynx Magpie Marten Moose Newt Otter Owl Panda Puffin Quokka Raven Robin Seal Tapir Wren"
)


def friendly_name() -> str:
    return f"{random.choice(_MOODS.split())} {random.choice(_ANIMALS.split())}"


def clean_name(name: str, *, is_staff: bool = False) -> str:
    name = clean_label(name, most=LONGEST_NAME, code="invalid_name")
    claims_role = find_word(name, _STAFF_WORDS) or _IMITATED_BADGE.search(as_latin(name))
    if claims_role and not is_staff:
        raise Refusal("invalid_name", _("That name could be taken for a moderator's or a bot's."))
    if objection := objection_to(name):
        raise Refusal("invalid_name", objection)
    return name
