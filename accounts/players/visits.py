"""Noting when a player was last here, and counting those who come back on another day."""

from datetime import date, timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import DayOfReturns, Player

SEEN_PRECISION = timedelta(hours=1)


def record_visit(player: Player, address: str) -> bool:
    """Returns whether there was anything new to store."""
    now, last_seen = timezone.now(), player.seen_at
    is_new_day = now.date() > last_seen.date()
    if not is_new_day and now - last_seen <= SEEN_PRECISION and address == player.address:
        return False
    player.seen_at, player.address = now, address
    # Of two requests at once, only the first still finds the old time.
    unchanged = Player.objects.filter(pk=player.pk, seen_at=last_seen)
    if unchanged.update(seen_at=now, address=address) and is_new_day and not player.is_program:
        _count_return(now.date())
    return True


def _count_return(day: date) -> None:
    DayOfReturns.objects.bulk_create([DayOfReturns(day=day)], ignore_conflicts=True)
    DayOfReturns.objects.filter(day=day).update(players=F("players") + 1)
