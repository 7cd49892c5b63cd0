"""What game records do when a player is merged, exported or deleted."""

from typing import Any

from accounts.hooks import PlayerData
from accounts.models import Player
from game.models import Game, Participant


class GameData(PlayerData):
    def merge(self, guest: Player, account: Player) -> None:
        # Where both played, the account keeps its own seat, and the guest's stays a guest's.
        shared = account.participations.values("game")
        guest.participations.exclude(game__in=shared).update(player=account)

    def export(self, player: Player) -> dict[str, Any]:
        finished = player.participations.filter(game__finished_at__isnull=False)
        played = finished.order_by("game__started_at").prefetch_related(
            "game__participants", "game__rounds"
        )
        return {"games": [_export(own.game) | {"your_seat": own.seat} for own in played]}

    def erase(self, player: Player) -> None:
        Participant.objects.filter(player=player).update(name="")


def _export(game: Game) -> dict[str, Any]:
    return {
        "id": game.pk,
        "rules": game.rules,
        "started_at": game.started_at,
        "finished_at": game.finished_at,
        "seats": [{"name": seat.name, "place": seat.place} for seat in game.participants.all()],
        "rounds": [played.reveal for played in game.rounds.all()],
        "loser": game.loser,
    }
