"""Forgetting what is no longer needed. Workers do it hourly, so there is no cron job to set up."""

import logging
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.lib.refusals import DATABASE_OUTAGES
from accounts.models import AddressBan, ModerationEntry, Player, StoredReceipt, Token
from accounts.players.deletion import delete_player
from bots.models import Answer
from game.models import Participant
from rooms.core.features import Chore, features
from rooms.core.store.outages import uptime_since
from rooms.core.store.refusals import is_contention
from rooms.core.table.uptime import Uptime

logger = logging.getLogger(__name__)

INTERVAL = timedelta(hours=1)
# Only the time in which the site ran counts against a guest.
GUEST_LIFE = timedelta(seconds=settings.SESSION_COOKIE_AGE)
LIFE_OF_GUEST_WHO_NEVER_PLAYED = timedelta(days=90)
# These are promised by the calendar.
ADDRESS_LIFE = timedelta(days=30)
LOG_LIFE = timedelta(days=365)
MOST_GUESTS_AN_HOUR = 20_000


def chores() -> list[Chore]:
    """Each is short, so that other work gets its turn in between."""
    now = timezone.now()
    uptime = uptime_since(datetime.fromtimestamp(0, now.tzinfo), now)
    unseen = _unseen_guests(now, uptime)
    guest_ids = unseen.values_list("pk", flat=True)[:MOST_GUESTS_AN_HOUR]
    with_old_address = Player.objects.filter(seen_at__lt=now - ADDRESS_LIFE).exclude(address="")
    return [
        *(partial(_delete_guest, unseen, guest_id) for guest_id in guest_ids),
        partial(with_old_address.update, address=""),
        AddressBan.objects.filter(until__lt=now - ADDRESS_LIFE).delete,
        ModerationEntry.objects.filter(at__lt=now - LOG_LIFE).delete,
        Token.objects.filter(expires_at__lt=now).delete,
        StoredReceipt.objects.filter(expires_at__lt=now).delete,
        Session.objects.filter(expire_date__lt=now).delete,
        *(chore for feature in features for chore in feature.chores(now, uptime)),
    ]


def attempt(chore: Chore) -> None:
    """Only an outage stops the chores after it."""
    try:
        chore()
    except Exception as error:
        if isinstance(error, DATABASE_OUTAGES) and not is_contention(error):
            raise
        logger.exception("A chore of housekeeping failed, and is left for the next hour")


def _unseen_guests(now: datetime, uptime: Uptime) -> QuerySet[Player]:
    traces: list[Any] = [
        Participant,
        Answer,
        *(model for each in features for model in each.traces_of_play),
    ]
    never_played = Q(*(~Exists(model.objects.filter(player=OuterRef("pk"))) for model in traces))
    return Player.objects.filter(
        never_played | Q(seen_at__lt=uptime.before(now, GUEST_LIFE)),
        seen_at__lt=uptime.before(now, LIFE_OF_GUEST_WHO_NEVER_PLAYED),
        user=None,
        owner__user=None,
    )


def _delete_guest(unseen: QuerySet[Player], guest_id: int) -> None:
    if guest := unseen.filter(pk=guest_id).first():  # They may have come back since.
        delete_player(guest)
