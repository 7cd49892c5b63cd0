"""What stored reviews do when a player is exported or deleted. In a merge they follow the seat."""

from typing import Any

from django.db.models import F

from accounts.hooks import PlayerData
from accounts.models import Player
from bots.models import Review


class ReviewData(PlayerData):
    def export(self, player: Player) -> dict[str, Any]:
        reviews = Review.objects.filter(participant__player=player).order_by("pk")
        kept = reviews.values("accuracy", "faults", "moves", game=F("participant__game"))
        return {"reviews": list(kept)}

    def erase(self, player: Player) -> None:
        Review.objects.filter(participant__player=player).delete()
