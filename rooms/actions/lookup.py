"""Finding the room behind a code that someone gave us, with a limit on guessing."""

from django.db.models import QuerySet

from accounts.lib import rate_limits
from accounts.lib.compiled_queries import compiled
from accounts.models import Player
from rooms.codes import read_code
from rooms.models import Member, Room
from rooms.table.table import room_unknown


def find_code(text: str, *, player: Player | None, address: str) -> str:
    code = read_code(text)
    # One guesser at a party must not lock the others out of tables that they already sit at.
    if code and player and _membership(code, player.pk):
        return code
    rate_limits.check("wrong_codes", address)
    if code and Room.objects.filter(pk=code).exists():
        return code
    rate_limits.spend("wrong_codes", address)
    raise room_unknown()


@compiled
def _membership(code: str, player_id: int) -> QuerySet[Member]:
    return Member.objects.filter(room=code, player=player_id)
