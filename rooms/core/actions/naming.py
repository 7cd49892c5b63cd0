"""A room's name, and whether the home page lists it. Both are the host's words to the public."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.lib import rate_limits
from accounts.lib.refusals import Refusal
from accounts.models import Player, SiteSettings
from accounts.players.locks import locked_player
from accounts.players.standing import check_may_chat
from accounts.text.text import clean_label
from accounts.text.word_filter import objection_to
from rooms.chat.lines import clean_reason
from rooms.chat.models import Report
from rooms.core.models import LONGEST_TABLE_NAME, Room
from rooms.core.store.refresh import lock_rooms, refresh
from rooms.core.table.table import Table


def name_room(table: Table, host: Player, name: str) -> None:
    """A blank name removes it."""
    name = name.strip() and _clean(name)
    if name == table.room.name:
        return
    if name:
        check_may_chat(host)
    table.room.name, table.room.named_by = name, host if name else None


def list_room(table: Table, host: Player, *, is_listed: bool) -> None:
    if is_listed and not table.room.listed:
        if not SiteSettings.load().list_rooms:
            raise Refusal("listing_off", _("This site does not list rooms."), 403)
        check_may_chat(host)
        if table.room.name:
            _clean(table.room.name)  # The filter may have grown since.
    table.room.listed = is_listed


def take_down(rooms: QuerySet[Room]) -> None:
    """Unlists the rooms, and removes their names."""
    codes = lock_rooms(rooms)
    Room.objects.filter(pk__in=codes).update(listed=False, name="", named_by=None)
    refresh(codes)


def check_has_name(room: Room) -> None:
    if not room.name:
        raise Refusal("no_name", _("That table has no name now."), 404)


def report_name(room: Room, reporter: Player, reason: str) -> None:
    """A second report of the same name by the same player adds nothing."""
    reason = clean_reason(reason)
    accused_id = room.named_by_id or room.creator_id or 0
    with locked_player(reporter, accused_id):
        same = reporter.reports_made.filter(room_code=room.code, table_name=room.name)
        if same.filter(outcome=Report.Outcome.OPEN).exists():
            return
        rate_limits.spend("reports", reporter.pk)
        accused = Player.objects.filter(pk=accused_id).first()
        Report.objects.create(
            reporter=reporter,
            accused=accused,
            accused_name=accused.name if accused else "",
            reason=reason,
            room_code=room.code,
            table_name=room.name,
        )


def _clean(name: str) -> str:
    name = clean_label(name, most=LONGEST_TABLE_NAME, code="invalid_name")
    if objection := objection_to(name):
        raise Refusal("invalid_name", objection)
    return name
