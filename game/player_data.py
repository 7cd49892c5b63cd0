"""What game records do when a player is merged, exported or deleted."""

from typing import Any

from accounts.hooks import PlayerData
from accounts.models import Player
from game.finished import game_record
from game.models import Participant, Rating


class GameData(PlayerData):
    def merge(self, guest: Player, account: Player) -> None:
        # Where both played, the account keeps its own seat, and the guest's stays a guest's.
        shared = account.participations.values("game")
        # The account keeps its own rating, so the guest's stay off its chart.
        theirs = guest.participations.exclude(game__in=shared)
        theirs.update(player=account, rating=None, rating_change=None)

    def export(self, player: Player) -> dict[str, Any]:
        played = player.participations.exclude(finished_at=None).order_by("finished_at")
        return {
            "rating": Rating.objects.filter(player=player).values("mu", "sigma", "games").first(),
            "games": [
                game_record(own.game) | {"your_seat": own.seat}
                for own in played.select_related("game")
            ],
        }

    def erase(self, player: Player) -> None:
        Participant.objects.filter(player=player).update(name="")
