"""Games and visitors by day, as bar charts. A day is a day in UTC."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db.models import Count, DateField, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import DayOfDeletions, DayOfReturns, Player
from game.models import Game

DAYS = 90


@dataclass(frozen=True)
class Chart:
    title: str
    explanation: str
    # One for each day, with today last.
    counts: list[int]

    @property
    def most(self) -> int:
        return max(self.counts)

    @property
    def today(self) -> int:
        return self.counts[-1]

    @property
    def bars(self) -> str:
        """An SVG path in a box that is `DAYS` wide and 100 high."""
        heights = (100 * count / (self.most or 1) for count in self.counts)
        return "".join(
            f"M{day} 100h.8v-{max(height, 1):.1f}h-.8z"
            for day, height in enumerate(heights)
            if height
        )


def last_days() -> list[date]:
    today = timezone.now().date()
    return [today - timedelta(days=ago) for ago in reversed(range(DAYS))]


def charts(days: list[date]) -> list[Chart]:
    games = _count_by_day(Game.objects.all(), "started_at", days[0])
    newcomers = _count_by_day(Player.objects.filter(is_program=False), "created_at", days[0])
    for deleted in DayOfDeletions.objects.filter(day__gte=days[0]):
        games[deleted.day] += deleted.games
        newcomers[deleted.day] += deleted.players
    returns = dict(DayOfReturns.objects.filter(day__gte=days[0]).values_list("day", "players"))
    return [
        Chart(_("Games"), _("By the day that they began."), [games[day] for day in days]),
        Chart(
            _("Visitors"),
            _("People who have played or taken a name. Only looking is not counted."),
            [newcomers[day] + returns.get(day, 0) for day in days],
        ),
        Chart(
            _("Returning visitors"),
            _("Those of them who had been here on an earlier day."),
            [returns.get(day, 0) for day in days],
        ),
    ]


def _count_by_day(rows: QuerySet[Any], field: str, first_day: date) -> Counter[date]:
    recent = rows.filter(**{f"{field}__gte": datetime.combine(first_day, time.min, UTC)})
    # Not `TruncDate`, which on SQLite calls Python for each row.
    return Counter(dict(recent.values_list(Cast(field, DateField())).annotate(rows=Count("*"))))
