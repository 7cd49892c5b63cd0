from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.urls import path

from accounts.models import Player
from rooms.chat import admin, frames, reports, requests, views  # noqa: F401  (They register.)
from rooms.chat.feed import ChatFeed
from rooms.chat.models import Chat, ChatLine, Report
from rooms.core.features import Chore, Context, Feature
from rooms.core.table.uptime import Uptime

# These are promised by the calendar, whether or not the site runs.
LINE_LIFE = timedelta(days=7)
REPORT_LIFE = timedelta(days=180)


class ChatFeature(Feature):
    urls = [path("r/<code>/report", views.report_name, name="room-report")]
    frames = [frames.Chat]
    feeds = [ChatFeed]
    extras = {
        "last_line": Coalesce("chat__last_line", 0),
        "chat_revision": Coalesce("chat__revision", 0),
    }
    state_keys = {"chat_revision": int}

    def chores(self, now: datetime, uptime: Uptime) -> Sequence[Chore]:
        return [
            ChatLine.objects.filter(said_at__lt=now - LINE_LIFE).delete,
            Report.objects.filter(created_at__lt=now - REPORT_LIFE).delete,
        ]

    def admin_context(self) -> Context:
        return {"open_reports": Report.objects.filter(outcome=Report.Outcome.OPEN).count()}

    def rooms_of(self, players: Collection[Player]) -> Sequence[QuerySet[Any, Any]]:
        return [ChatLine.objects.filter(player__in=players).values("room")]

    def renamed(self, player: Player) -> None:
        _revise_lines_of(player)

    def merge(self, guest: Player, account: Player) -> None:
        _revise_lines_of(guest)
        guest.chat_lines.update(player=account)
        reports.merge(guest, account)

    def export(self, player: Player) -> dict[str, Any]:
        lines = player.chat_lines.order_by("pk").values("room", "text", "said_at")
        return {"chat": list(lines)} | reports.export(player)

    def erase(self, player: Player) -> None:
        _revise_lines_of(player)
        reports.erase(player)


def _revise_lines_of(author: Player) -> None:
    """Tells pages that show the author's lines to ask for them again."""
    chats = Chat.objects.filter(room__in=author.chat_lines.values("room"))
    chats.update(revision=F("revision") + 1)


feature = ChatFeature()
