"""What answers do when a player is merged or exported. They are deleted with the player's row."""

from typing import Any

from accounts.hooks import PlayerData
from accounts.models import Player
from bots.coach.models import Answer


class PuzzleData(PlayerData):
    def merge(self, guest: Player, account: Player) -> None:
        """Where both answered a puzzle, the earlier answer is the first try."""
        both = Answer.objects.filter(player__in=[guest, account])
        latest_first = both.order_by("-answered_at").values_list("pk", "day", "number")
        first_tries = {(day, number): pk for pk, day, number in latest_first}
        repeats = {pk for pk, *_ in latest_first} - set(first_tries.values())
        both.filter(pk__in=repeats).delete()
        guest.answers.update(player=account)

    def export(self, player: Player) -> dict[str, Any]:
        fields = ("day", "number", "answered_at", "is_solved", "judgement")
        return {"puzzle_answers": list(player.answers.order_by("answered_at").values(*fields))}


def delete_orphaned_answers() -> None:
    """A worker of release f9700ea deletes a player, and leaves their answers."""
    Answer.objects.exclude(player__in=Player.objects.all()).delete()
