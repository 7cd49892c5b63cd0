"""A report's life: being made, being handled, and outlasting the players in it.

An open report keeps the accused's name, lines and address after their deletion, or deleting would
be a way to escape it. It keeps its reason after the reporter's. Handling it removes those.
"""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players import moderation_log, sanctions
from accounts.players.locks import lock_players
from rooms.chat.frames import Line
from rooms.chat.models import Report
from rooms.core.models import Room
from rooms.core.store.refresh import lock_rooms
from rooms.core.web.admin import take_down_room


def create(
    reporter: Player,
    accused: Player | None,
    reason: str,
    room: Room,
    lines: Sequence[Line] = (),
    **evidence: object,
) -> None:
    accused_id = accused.pk if accused else None
    report = Report.objects.create(
        reporter=reporter,
        accused=accused,
        accused_name=accused.name if accused else "",
        reason=reason,
        room=room,
        room_code=room.code,
        chat=[asdict(line) | {"by_accused": line.player == accused_id} for line in lines],
        **evidence,
    )
    report.quoted.add(*{line.player for line in lines})


@transaction.atomic
def handle(*, report_id: int, outcome: str, moderator: User) -> bool:
    """A report keeps its gravest outcome. False if it had this one already, or a graver."""
    milder = Report.Outcome.values[: Report.Outcome.values.index(outcome)]
    report = Report.objects.select_for_update().filter(pk=report_id, outcome__in=milder).first()
    if report is None:
        return False
    report.outcome, report.moderator = outcome, moderator
    _drop_what_deleted_players_left(report)
    report.save()
    return True


@transaction.atomic
def dismiss(*, report: Report, moderator: User) -> None:
    accused = _lock_accused(report, moderator)
    if not handle(report_id=report.pk, outcome=Report.Outcome.DISMISSED, moderator=moderator):
        report.refresh_from_db()
        if report.outcome != Report.Outcome.DISMISSED:
            message = f"Report #{report.pk} has been acted on: {report.get_outcome_display()}."
            raise Refusal("report_handled", message, 409)
        return
    action = f"Dismissed report #{report.pk}"
    if accused:
        moderation_log.record_about(accused, moderator, action)
    else:
        moderation_log.record(moderator, action, "Deleted player")


@transaction.atomic
def take_down(*, report: Report, moderator: User) -> Room | None:
    """Unlist the room, and close each report of this name. None if it no longer has the name."""
    if not report.table_name and report.outcome != Report.Outcome.UNLISTED:
        raise Refusal("no_name", f"Report #{report.pk} is not about a table’s name.")
    _lock_accused(report, moderator)
    room, name = report.room, report.table_name
    if not (room and name and lock_rooms(Room.objects.filter(pk=room.pk, name=name))):
        return None
    take_down_room(room, moderator)
    alike = Report.objects.filter(room=room, table_name=name, accused=report.accused)
    for each in alike.order_by("pk"):
        handle(report_id=each.pk, outcome=Report.Outcome.UNLISTED, moderator=moderator)
    return room


def merge(guest: Player, account: Player) -> None:
    for report in _locked_reports_naming(guest):
        for line in report.chat:
            if line["player"] == guest.pk:
                line["player"] = account.pk
        report.save(update_fields=["chat"])
    account.reports_quoting.add(*guest.reports_quoting.all())
    guest.reports_made.update(reporter=account)
    guest.reports_against.update(accused=account)


def erase(player: Player) -> None:
    for report in _locked_reports_naming(player):
        report.chat = [x for x in report.chat if x["by_accused"] or x["player"] != player.pk]
        if report.accused_id == player.pk:
            report.accused, report.accused_address = None, player.address
        if report.reporter_id == player.pk:
            report.reporter = None
        if report.outcome != Report.Outcome.OPEN:
            _drop_what_deleted_players_left(report)
        report.save()


def export(player: Player) -> dict[str, Any]:
    """A report about them does not say who made it, or where."""

    def outline(report: Report) -> dict[str, Any]:
        return {"reason": report.reason, "created_at": report.created_at, "outcome": report.outcome}

    return {
        "reports_made": [
            {"accused_name": report.accused.name if report.accused else _("Deleted player")}
            | outline(report)
            for report in player.reports_made.select_related("accused").order_by("pk")
        ],
        "reports_about_you": [
            {
                "name": report.accused_name,
                "quoted": [line["text"] for line in report.chat if line["by_accused"]],
            }
            | ({"table_name": report.table_name} if report.table_name else {})
            | outline(report)
            for report in player.reports_against.order_by("pk")
        ],
    }


def _lock_accused(report: Report, moderator: User) -> Player | None:
    """Refuses a moderator whose own case it is."""
    accused = next(iter(lock_players(report.accused_id).values()), None)
    if accused:
        sanctions.check_is_impartial(moderator, accused)
    return accused


def _locked_reports_naming(player: Player) -> QuerySet[Report]:
    ids = player.reports_made.values("pk").union(
        player.reports_against.values("pk"), player.reports_quoting.values("pk")
    )
    return Report.objects.filter(pk__in=ids).order_by("pk").select_for_update()


def _drop_what_deleted_players_left(report: Report) -> None:
    if report.accused_id is None:
        report.accused_name = report.accused_address = report.table_name = ""
        report.chat = []  # The others' lines were kept only as the setting of theirs.
    if None in (report.accused_id, report.reporter_id):
        report.reason = ""
