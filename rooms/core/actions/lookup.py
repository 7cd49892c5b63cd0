"""Finding the room behind a code that someone gave us, with a limit on guessing."""

from django.utils.translation import gettext as _

from accounts.lib import rate_limits
from accounts.lib.lookups import Lookup
from accounts.lib.refusals import Refusal
from accounts.models import Player
from rooms.codes import codes_by_likelihood, read_code
from rooms.core.models import Member, Room
from rooms.core.table.table import room_unknown

MOST_CODES_TRIED = 8

memberships = Lookup(Member.objects.only("room", "player"), "player")


def find_code(text: str, *, player: Player | None, address: str) -> str:
    # One guesser at a party must not lock the others out of tables that they already sit at.
    code = read_code(text)
    if player and code and any(member.room_id == code for member in memberships(player.pk)):
        return code
    rate_limits.check("wrong_codes", address)
    tries_left = MOST_CODES_TRIED
    for codes in codes_by_likelihood(text):
        tried = codes[:tries_left]
        tries_left -= len(tried)
        if code := _only_room_among(tried, address):
            return code
    if tries_left == MOST_CODES_TRIED:  # Text with no code in it counts as one guess.
        rate_limits.spend("wrong_codes", address)
    raise room_unknown()


def _only_room_among(codes: list[str], address: str) -> str | None:
    found: list[str] = list(Room.objects.filter(pk__in=codes).values_list("code", flat=True))
    for _wrong_code in range(len(codes) - len(found)):
        rate_limits.spend("wrong_codes", address)
    if len(found) > 1:
        message = _("That has the codes of several rooms. Leave just the one that you mean.")
        raise Refusal("several_rooms", message)
    return found[0] if found else None
