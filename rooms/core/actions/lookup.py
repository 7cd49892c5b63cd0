"""Finding the room behind a code that someone gave us, with a limit on guessing."""

from django.utils.translation import gettext as _

from accounts.lib import rate_limits
from accounts.lib.lookups import Lookup
from accounts.lib.refusals import Refusal
from accounts.models import Player
from rooms.codes import codes_by_likelihood, read_code
from rooms.core.features import features
from rooms.core.models import Member, Room
from rooms.core.table.table import room_unknown

MOST_CODES_TRIED = 8

memberships = Lookup(Member.objects.select_related("room").only("player", "room__code"), "player")


def find_room(text: str, *, player: Player | None, address: str, follow: bool = False) -> Room:
    """It has only its id and code. With `follow`, an old code leads on whom it still lets in."""
    # One guesser at a party must not lock the others out of tables that they already sit at.
    code = read_code(text)
    for member in memberships(player.pk) if player and code else ():
        if member.room.code == code:
            return member.room
    rate_limits.check("wrong_codes", address)
    tries_left = MOST_CODES_TRIED
    for codes in codes_by_likelihood(text):
        tried = codes[:tries_left]
        tries_left -= len(tried)
        if room := _only_room_among(tried, player if follow else None, address):
            return room
    if tries_left == MOST_CODES_TRIED:  # Text with no code in it counts as one guess.
        rate_limits.spend("wrong_codes", address)
    raise room_unknown()


def _only_room_among(codes: list[str], player: Player | None, address: str) -> Room | None:
    found = list(Room.objects.filter(code__in=codes).only("code"))
    if not found:
        old = (each.room_behind_old_code(code, player) for code in codes for each in features)
        found = list({room for room in old if room})
    for _wrong_code in range(len(codes) - len(found)):
        rate_limits.spend("wrong_codes", address)
    if len(found) > 1:
        message = _("That has the codes of several rooms. Leave just the one that you mean.")
        raise Refusal("several_rooms", message)
    return found[0] if found else None
