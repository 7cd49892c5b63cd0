"""Forgetting what is no longer needed. Workers do it hourly, so there is no cron job to set up."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.lib.refusals import DATABASE_OUTAGES
from accounts.models import AddressBan, ModerationEntry, Player, Token
from accounts.players import muted_ids_column
from accounts.players.deletion import delete_player
from rooms.chat.models import ChatLine, Report
from rooms.core.models import Heartbeat
from rooms.core.store.refusals import is_contention
from rooms.programs.models import ProgramOffer
from rooms.standing import feature

logger = logging.getLogger(__name__)

Chore = Callable[[], object]

INTERVAL = timedelta(hours=1)
GUEST_LIFE = timedelta(days=90)
ADDRESS_LIFE = timedelta(days=30)
# At a standing table. Any other room's chat goes with the room.
CHAT_LIFE = timedelta(days=7)
REPORT_LIFE = timedelta(days=180)
LOG_LIFE = timedelta(days=365)
MOST_GUESTS_AN_HOUR = 20_000


def chores() -> list[Chore]:
    """Each is short, so that other work gets its turn in between."""
    now = timezone.now()
    guests = _unseen_guests().values_list("pk", flat=True)[:MOST_GUESTS_AN_HOUR]
    with_old_address = Player.objects.filter(seen_at__lt=now - ADDRESS_LIFE).exclude(address="")
    return [
        *(partial(_delete_guest, guest_id) for guest_id in guests),
        *(partial(delete_player, program) for program in _programs_of_deleted_owners()),
        partial(with_old_address.update, address=""),
        AddressBan.objects.filter(until__lt=now - ADDRESS_LIFE).delete,
        ChatLine.objects.filter(room__standing=True, said_at__lt=now - CHAT_LIFE).delete,
        Report.objects.filter(created_at__lt=now - REPORT_LIFE).delete,
        ModerationEntry.objects.filter(at__lt=now - LOG_LIFE).delete,
        Token.objects.filter(expires_at__lt=now).delete,
        Session.objects.filter(expire_date__lt=now).delete,
        ProgramOffer.objects.exclude(worker__in=Heartbeat.objects.all()).delete,
        muted_ids_column.catch_up,
        feature.catch_up,
    ]


def attempt(chore: Chore) -> None:
    """Only an outage stops the chores after it."""
    try:
        chore()
    except Exception as error:
        if isinstance(error, DATABASE_OUTAGES) and not is_contention(error):
            raise
        logger.exception("A chore of housekeeping failed, and is left for the next hour")


def _unseen_guests() -> QuerySet[Player]:
    """A standing table keeps its regulars, for as long as it lasts."""
    guests = Player.objects.filter(user=None, owner__user=None, regular_at=None)
    return guests.filter(seen_at__lt=timezone.now() - GUEST_LIFE)


def _programs_of_deleted_owners() -> QuerySet[Player]:
    """A worker of release f9700ea deletes an owner without them."""
    owner = Player.objects.filter(pk=OuterRef("owner"))
    return Player.objects.filter(~Exists(owner), owner__isnull=False)


def _delete_guest(guest_id: int) -> None:
    if guest := _unseen_guests().filter(pk=guest_id).first():  # They may have come back since.
        delete_player(guest)
