from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.sanctioning import SanctioningAdmin
from accounts.models import Player, Sanction
from accounts.text.moments import written


class KindFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [
            ("guest", gettext("Guests")),
            ("account", gettext("Signed up")),
            ("program", gettext("Programs")),
            ("sanctioned", gettext("Under a sanction")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        match self.value():
            case "guest":
                return queryset.filter(user=None, is_program=False)
            case "account":
                return queryset.exclude(user=None)
            case "program":
                return queryset.filter(is_program=True)
            case "sanctioned":
                return queryset.filter(pk__in=Sanction.objects.in_force().values("player"))
        return queryset


@admin.register(Player)
class PlayerAdmin(SanctioningAdmin[Player]):
    list_display = ["name", "id", "kind", "username", "seen_at"]
    list_filter = [KindFilter, "seen_at"]
    list_select_related = ["user"]
    search_fields = ["name", "user__username", "=address"]
    search_help_text = _("By name, username or network address.")
    ordering = ["-pk"]
    fields = ["name", "kind", "username", "made_by", "created_at", "seen_at", "address"]
    fields += ["record", "see_also"]

    def player_of(self, row: Player) -> Player:
        return row

    def username(self, player: Player) -> str:
        return player.user.get_username() if player.user else ""

    def made_by(self, player: Player) -> str:
        return player_link(player.owner) if player.owner else ""

    def record(self, player: Player) -> str:
        return sanction_history(player)

    def see_also(self, player: Player) -> str:
        lists = [
            ("rooms_report", "outcome=all&accused", gettext("Reports on them")),
            ("rooms_chatline", "player", gettext("Their chat")),
            ("rooms_room", "phase=all&player", gettext("Their rooms")),
            ("game_game", "player", gettext("Their games")),
            ("accounts_sanction", "player", gettext("Lift a sanction")),
        ]
        shown = {f"{m._meta.app_label}_{m._meta.model_name}" for m in self.admin_site._registry}
        links = (
            (reverse(f"admin:{model}_changelist"), query, player.pk, text)
            for model, query, text in lists
            if model in shown
        )
        return format_html_join(" · ", '<a href="{}?{}={}">{}</a>', links)


def sanction_history(player: Player) -> str:
    rows = [
        (
            written(sanction.created_at),
            sanction.get_kind_display(),
            gettext("(in force)") if sanction.is_in_force else "",
            sanction.reason,
        )
        for sanction in player.sanctions.order_by("-pk")[:20]
    ]
    if not rows:
        return gettext("No sanctions")
    return format_html_join("", "<div>{} <b>{}</b> {} <bdi>{}</bdi></div>", rows)


def player_link(player: Player | None) -> str:
    if player is None:
        return gettext("Deleted player")
    address = reverse("admin:accounts_player_change", args=[player.pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a> ({})', address, player.name, player.kind)


class PlayerFilter(admin.SimpleListFilter):
    """Reached by a link from a player's page, since a list of every player would be no use."""

    title = _("player")
    parameter_name = "player"
    relation = "player"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(str(player.pk), player.name) for player in self._chosen()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{f"{self.relation}__in": self._chosen()})

    def _chosen(self) -> QuerySet[Player]:
        value = self.value() or ""
        return Player.objects.filter(pk=value) if value.isdecimal() else Player.objects.none()
