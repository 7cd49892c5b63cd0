"""A standing table never closes by itself. It is tidied when another room would close."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player
from rooms.core.models import Away, Member, Phase
from rooms.core.table import phases, waiting_list
from rooms.core.table.policy import EMPTY_LIFE, Policy
from rooms.standing import credits, regulars


class Standing(Policy):
    kind = "standing"

    @property
    def expires_at(self) -> datetime | None:
        table = self.table
        if table.is_in_play:
            return super().expires_at
        absences = [m.offline_since for m in table.members if m.offline_since and m.is_in_room]
        if not absences:
            return None
        return table.uptime.after(max(min(absences), table.room.waiting_since), EMPTY_LIFE)

    def expire(self) -> bool:
        """Puts the last game away, and frees the places of those who went home."""
        table = self.table
        if table.room.phase != Phase.LOBBY:
            phases.return_to_lobby(table)
        regular_ids = set(table.room.regulars.values_list("player", flat=True))
        table.members[:] = [m for m in table.members if self._stays(m, regular_ids)]
        if not table.people:
            table.members[:] = [m for m in table.members if not m.is_invited]
        waiting_list.close_up(table)
        return True

    def has_played(self, member: Member) -> bool:
        assert member.player_id
        seats = credits.seats_counted_for(member.player_id).exclude(finished_at=None)
        return seats.filter(game__at_table__room=self.table.room).exists()

    def is_in_charge(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.table.room.owner_id

    def check_may_see_about(self, player: Player | None) -> None:
        if not regulars.belongs(self.table, player):
            message = _("Only this table's members can see that. Take a seat at it to become one.")
            raise Refusal("not_a_member", message, 403)

    def _stays(self, member: Member, regular_ids: set[int]) -> bool:
        if member.away == Away.REMOVED:
            # The owner's removals are for good. Another host's last for the evening.
            return member.player_id not in regular_ids
        if member.offline_since is None:
            return True
        leaves_at = self.table.uptime.after(member.offline_since, EMPTY_LIFE)
        return member.player is not None and self.table.now < leaves_at
