"""Forgetting what is no longer needed. Workers do it hourly, so there is no cron job to set up."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import AddressBan, ModerationEntry, Player, Token
from accounts.players.players import delete_player
from rooms.models import Report

INTERVAL = timedelta(hours=1)
GUEST_LIFE = timedelta(days=90)
ADDRESS_LIFE = timedelta(days=30)
REPORT_LIFE = timedelta(days=180)
LOG_LIFE = timedelta(days=365)
GUESTS_AT_ONCE = 20


def tidy_up() -> bool:
    """Does a little at a time, so that moves get their turn. Returns whether there is more."""
    now = timezone.now()
    unseen = Player.objects.filter(user=None, seen_at__lt=now - GUEST_LIFE)
    if guests := list(unseen[:GUESTS_AT_ONCE]):
        for guest in guests:
            delete_player(guest)
        return True
    Player.objects.filter(seen_at__lt=now - ADDRESS_LIFE).exclude(address="").update(address="")
    AddressBan.objects.filter(until__lt=now - ADDRESS_LIFE).delete()
    Report.objects.filter(created_at__lt=now - REPORT_LIFE).delete()
    ModerationEntry.objects.filter(at__lt=now - LOG_LIFE).delete()
    Token.objects.filter(expires_at__lt=now).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    return False
