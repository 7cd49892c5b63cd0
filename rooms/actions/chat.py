"""Table talk: saying a line, muting a player, and reporting one."""

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from accounts.lib import rate_limits
from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players.players import announce_change
from accounts.players.standing import check_may_chat
from accounts.text.text import clean_text
from accounts.text.word_filter import has_blocked_word
from rooms.models import ChatLine, Report
from rooms.protocol.chat import Line, line_view
from rooms.store.changes import locked_table, read_table
from rooms.table.table import Table, no_such_member

LONGEST_LINE = 300
RECENT_LINES = 50
MOST_MUTED = 200


def say(*, code: str, player: Player, text: str) -> None:
    check_may_chat(player)
    text = _one_line(text)
    rate_limits.spend("chat", player.pk)
    if has_blocked_word(text):
        raise Refusal("invalid_text", _("That has a word that is not allowed here."))
    with locked_table(code) as table:
        name = table.member_of(player).name
        table.room.last_line += 1
        line = ChatLine(
            room=table.room,
            number=table.room.last_line,
            player=player,
            name=name,
            text=text,
            said_at=table.now,
        )
        table.new_rows.append(line)


def recent_lines(code: str, *, after: int = 0) -> list[Line]:
    lines = ChatLine.objects.filter(room_id=code, number__gt=after).order_by("-number")
    return [line_view(line) for line in reversed(lines[:RECENT_LINES])]


@transaction.atomic
def set_muted(*, code: str, player: Player, other_id: int, is_muted: bool) -> None:
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    muted = [muted_id for muted_id in player.muted_ids if muted_id != other_id]
    if is_muted:
        muted.append(_acquaintance(read_table(code), player, other_id).pk)
    player.muted_ids = muted[-MOST_MUTED:]
    player.save(update_fields=["muted_ids"])
    announce_change(player)


def report(*, code: str, reporter: Player, accused_id: int, reason: str) -> None:
    table = read_table(code)
    accused = _acquaintance(table, reporter, accused_id)
    reason = _one_line(reason) if reason.strip() else ""
    rate_limits.spend("reports", reporter.pk)
    Report.objects.create(
        reporter=reporter,
        accused=accused,
        accused_name=accused.name,
        reason=reason,
        room_code=code,
        game_id=table.room.game_id,
        chat=[
            asdict(line) | {"by_accused": line.player == accused.pk} for line in recent_lines(code)
        ],
    )


def _one_line(text: str) -> str:
    # A paste may bring line breaks and tabs with it.
    text = text.replace("\r\n", " ").translate(str.maketrans("\r\n\t", "   "))
    return clean_text(text, most=LONGEST_LINE, code="invalid_text")


def _acquaintance(table: Table, player: Player, other_id: int) -> Player:
    """Another player who is in this room, or who spoke here before going."""
    table.member_of(player)
    member = table.find(other_id)
    line = None if member else table.room.lines.filter(player_id=other_id).first()
    other = member.player if member else line.player if line else None
    if other is None or other == player:
        raise no_such_member()
    return other
