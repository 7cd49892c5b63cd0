"""Saying a line of chat, and muting or reporting a player."""

from functools import partial

from accounts.lib import rate_limits
from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players import mutes
from accounts.players.locks import locked_player
from accounts.players.restrictions import check_may_chat
from accounts.text.text import clean_prose
from accounts.text.word_filter import objection_to
from rooms.chat import reports
from rooms.chat.frames import Line, line_view
from rooms.chat.models import Chat, ChatLine, Report
from rooms.core.models import Room
from rooms.core.store.changes import Change, read_table
from rooms.core.store.refresh import lock_rooms, refresh
from rooms.core.table.table import Table, no_such_member

LONGEST_LINE = 300
RECENT_LINES = 50


def say(*, room_id: str, player: Player, text: str) -> Change[None]:
    check_may_chat(player)
    text = _one_line(text)
    rate_limits.spend("chat", player.pk)
    if objection := objection_to(text):
        raise Refusal("invalid_text", objection)

    def add_line(table: Table) -> None:
        # The player needs no lock: deleting or merging a member locks their room.
        author = table.member_of(player).player
        assert author is not None
        number = table.extras["last_line"] = table.extras["last_line"] + 1
        line = ChatLine(
            room=table.room,
            number=number,
            player=author,
            name=author.name,
            text=text,
            said_at=table.now,
        )
        table.new_rows.append(line)
        table.extras["new_lines"] = [line_view(line)]
        table.queued_writes.append(partial(_store_count, room_id, number))

    return Change(room_id, add_line)


def recent_lines(room_id: str, *, after: int = 0) -> list[Line]:
    lines = ChatLine.objects.filter(room_id=room_id, number__gt=after).select_related("player")
    return [line_view(line) for line in reversed(lines.order_by("-number")[:RECENT_LINES])]


def set_muted(
    *, room_id: str, player: Player, other_id: int, is_muted: bool
) -> Change[None] | None:
    """Stores the mute. The change that it returns, if there was any, shows it in this room."""
    if (other_id in mutes.muted_by(player)) == is_muted:
        return None
    with locked_player(player, other_id) as player:
        if is_muted:
            _acquaintance(read_table(room_id), player, other_id)
        mutes.set_muted(player=player, other_id=other_id, is_muted=is_muted)
        # Only their own sockets show their mutes. A room that is busy does so at its next change.
        connected = player.memberships.filter(connections__isnull=False).values("room")
        elsewhere = Room.objects.filter(pk__in=connected).exclude(pk=room_id)
        refresh(lock_rooms(elsewhere, skip_locked=True), at_once_for=player)
    return Change(room_id, _republish)


def report(*, room_id: str, reporter: Player, accused_id: int, reason: str) -> None:
    reason = _clean_reason(reason)
    authors = {line.player for line in recent_lines(room_id)} | {accused_id}
    with locked_player(reporter, *authors):
        table = read_table(room_id)
        accused = _acquaintance(table, reporter, accused_id)
        rate_limits.spend("reports", reporter.pk)
        # Read again, as an author may have been deleted before they were locked.
        quoted = [line for line in recent_lines(room_id) if line.player in authors]
        reports.create(reporter, accused, reason, table.room, quoted, game_id=table.room.game_id)


def report_name(room: Room, reporter: Player, reason: str) -> None:
    """A second report of the same name by the same player adds nothing."""
    reason = _clean_reason(reason)
    accused_id = room.named_by_id or room.owner_id or 0
    with locked_player(reporter, accused_id):
        same = reporter.reports_made.filter(room=room, table_name=room.name)
        if not same.filter(outcome=Report.Outcome.OPEN).exists():
            rate_limits.spend("reports", reporter.pk)
            accused = Player.objects.filter(pk=accused_id).first()
            reports.create(reporter, accused, reason, room, table_name=room.name)


def _clean_reason(reason: str) -> str:
    return _one_line(reason) if reason.strip() else ""


def _store_count(room_id: str, last_line: int) -> None:
    if not Chat.objects.filter(room=room_id).update(last_line=last_line):
        Chat.objects.create(room_id=room_id, last_line=last_line)


def _republish(table: Table) -> None:
    table.needs_republishing = True


def _one_line(text: str) -> str:
    return clean_prose(text, most=LONGEST_LINE, code="invalid_text")


def _acquaintance(table: Table, player: Player, other_id: int) -> Player:
    """Another player who is in this room, or who spoke here before going."""
    table.member_of(player)
    member = table.find(other_id)
    line = None if member else table.room.lines.filter(player_id=other_id).first()
    other = member.player if member else line.player if line else None
    if other is None or other == player:
        raise no_such_member()
    return other
