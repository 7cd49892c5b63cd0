"""A report's life after it is made: being handled, and outlasting the players in it.

An open report keeps the accused's name, lines and address after their deletion, or deleting would
be a way to escape it. It keeps its reason after the reporter's. Handling it removes those.
"""

from django.contrib.auth.models import User
from django.db import transaction

from accounts.players import moderation_log, sanctions
from accounts.players.locks import lock_players
from rooms.models import Report


@transaction.atomic
def handle(*, report_id: int, outcome: str, moderator: User) -> bool:
    """False if it had that outcome already."""
    report = (
        Report.objects.select_for_update().exclude(outcome=outcome).filter(pk=report_id).first()
    )
    if report is None:
        return False
    report.outcome, report.moderator = outcome, moderator
    _drop_what_deleted_players_left(report)
    report.save()
    return True


@transaction.atomic
def dismiss(*, report: Report, moderator: User) -> None:
    accused = next(iter(lock_players(report.accused_id).values()), None)
    if accused:
        sanctions.check_is_impartial(moderator, accused)
    if not handle(report_id=report.pk, outcome=Report.Outcome.DISMISSED, moderator=moderator):
        return
    action = f"Dismissed report #{report.pk}"
    if accused:
        moderation_log.record_about(accused, moderator, action)
    else:
        moderation_log.record(moderator, action, "Deleted player")


def _drop_what_deleted_players_left(report: Report) -> None:
    if report.accused_id is None:
        report.accused_name = report.accused_address = ""
        report.chat = []  # The others' lines were kept only as the setting of theirs.
    if None in (report.accused_id, report.reporter_id):
        report.reason = ""
