from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import moderator_of
from accounts.admin.players import player_link, sanction_history
from accounts.admin.sanctioning import SanctioningAdmin
from accounts.models import Player
from rooms.chat import reports
from rooms.chat.models import Report
from rooms.core.web.admin import FilterWithDefault

LINES_IN_LIST = 3


class OutcomeFilter(FilterWithDefault):
    title = _("outcome")
    parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [*Report.Outcome.choices, ("all", gettext("All"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset if self.value() == "all" else queryset.filter(outcome=self.value())


@admin.register(Report)
class ReportAdmin(SanctioningAdmin[Report]):
    actions = ["dismiss", "take_down", *SanctioningAdmin.actions]
    list_display = ["__str__", "reason", "what_they_said", "reporter", "created_at", "outcome"]
    list_filter = [OutcomeFilter, "created_at"]
    link_filters = ("accused",)
    list_select_related = ["reporter", "accused"]
    search_fields = ["accused_name", "reporter__name", "reason", "=room_code"]
    ordering = ["pk"]
    fields = [
        "accused_player",
        "accused_name",
        "their_record",
        "reported_by",
        "reason",
        "table_name",
        "nearby_chat",
        "game",
        "room_code",
        "created_at",
        "outcome",
        "handled_by",
    ]

    def player_of(self, row: Report) -> Player | None:
        return row.accused

    def address_of(self, row: Report) -> str:
        return super().address_of(row) or row.accused_address

    def note_sanction(self, request: HttpRequest, row: Report, kind: str) -> None:
        reports.handle(report_id=row.pk, outcome=kind, moderator=moderator_of(request))

    def has_led_to_ban(self, row: Report) -> bool:
        return row.outcome == Report.Outcome.BAN

    def has_dismiss_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.change_report")

    @admin.action(description=_("Dismiss"), permissions=["dismiss"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        for report in queryset:
            with self.showing_refusal(request):
                reports.dismiss(report=report, moderator=moderator_of(request))
                self.message_user(request, gettext("Dismissed: report #%d") % report.pk)

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.close_room")

    @admin.action(description=_("Unlist the table, and remove its name"), permissions=["close"])
    def take_down(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        for report in queryset:
            with self.showing_refusal(request):
                if room := reports.take_down(report=report, moderator=moderator_of(request)):
                    message = gettext("Unlisted, and its name removed: %s") % room
                else:
                    message = gettext("No table has that name now: report #%d") % report.pk
                self.message_user(request, message)

    def what_they_said(self, report: Report) -> str:
        if report.table_name:
            return format_html("Named a table: <bdi>{}</bdi>", report.table_name)
        theirs = [(line["text"],) for line in report.chat if line["by_accused"]]
        return format_html_join("", "<div><bdi>{}</bdi></div>", theirs[-LINES_IN_LIST:])

    def nearby_chat(self, report: Report) -> str:
        rows = [
            ("▶" if line["by_accused"] else "", line["name"], line["text"]) for line in report.chat
        ]
        template = "<div>{} <b><bdi>{}</bdi>:</b> <bdi>{}</bdi></div>"
        return format_html_join("", template, rows) or gettext("Nothing was said.")

    def accused_player(self, report: Report) -> str:
        return player_link(report.accused)

    def their_record(self, report: Report) -> str:
        return sanction_history(report.accused) if report.accused else ""

    def reported_by(self, report: Report) -> str:
        return player_link(report.reporter)

    def handled_by(self, report: Report) -> str:
        return str(report.moderator or "")
