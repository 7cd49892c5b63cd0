"""Finding the room behind a code that someone gave us, with a limit on guessing."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.lib import rate_limits
from accounts.lib.compiled_queries import compiled
from accounts.lib.refusals import Refusal
from accounts.models import Player
from rooms.codes import codes_in
from rooms.models import Member, Room
from rooms.table.table import room_unknown

MOST_CODES_TRIED = 8


def find_code(text: str, *, player: Player | None, address: str) -> str:
    codes = codes_in(text)[:MOST_CODES_TRIED]
    # One guesser at a party must not lock the others out of tables that they already sit at.
    if len(codes) == 1 and player and _membership(codes[0], player.pk):
        return codes[0]
    rate_limits.check("wrong_codes", address)
    found: list[str] = list(Room.objects.filter(pk__in=codes).values_list("code", flat=True))
    for _wrong_code in range(max(len(codes), 1) - len(found)):
        rate_limits.spend("wrong_codes", address)
    if len(found) > 1:
        message = _("That has the codes of several rooms. Leave just the one that you mean.")
        raise Refusal("several_rooms", message)
    if not found:
        raise room_unknown()
    return found[0]


@compiled
def _membership(code: str, player_id: int) -> QuerySet[Member]:
    return Member.objects.filter(room=code, player=player_id)
