"""What a member may do now, besides moving and talking. Pages offer just these."""

from enum import StrEnum

from game.rules import MIN_PLAYERS
from rooms.core.models import Away, Member, Phase
from rooms.core.table import waiting_list
from rooms.core.table.attendance import is_absent
from rooms.core.table.hand_overs import is_unattended
from rooms.core.table.pace import may_set_pace
from rooms.core.table.seating import objection_to_removal
from rooms.core.table.skipping import may_skip
from rooms.core.table.table import Table


class Right(StrEnum):
    """Each is the type of a frame, except the last three, which are pages."""

    START = "start"
    REOPEN = "reopen"
    RULES = "rules"
    ADD_BOT = "add_bot"
    REMOVE = "remove"
    HAND_OVER = "hand_over"
    READY = "ready"
    REMATCH = "rematch"
    PACE = "pace"
    SKIP = "skip"
    JOIN = "join"
    REVIEW = "review"
    QUEUE = "queue"


def rights_of(table: Table, member: Member) -> list[Right]:
    rights = _rights_of_host(table, member) if member.player_id == table.room.host_id else []
    phase, is_seated = table.room.phase, member.seat is not None
    if may_set_pace(table, member):
        rights.append(Right.PACE)
    if may_skip(table, member):
        rights.append(Right.SKIP)
    if phase == Phase.REVEAL and is_seated and not member.is_ready:
        rights.append(Right.READY)
    elif phase == Phase.LOBBY and not is_seated and waiting_list.has_seat_for(table, member):
        rights.append(Right.JOIN)
    elif phase == Phase.FINISHED:
        if not table.policy.offers_rematch:
            rights.append(Right.QUEUE)
        elif not member.is_ready and (is_seated or waiting_list.has_seat_for(table, member)):
            rights.append(Right.REMATCH)
        if table.policy.is_public or table.was_dealt_in(member):
            rights.append(Right.REVIEW)
    return rights


def _rights_of_host(table: Table, host: Member) -> list[Right]:
    if table.is_in_play:
        return [Right.REMOVE, *([] if table.room.rated else [Right.HAND_OVER])]
    rights = [Right.REMOVE]
    # A host who starts a game is here, whatever they seemed to be.
    if waiting_list.count_next_players(table, table.now) + is_absent(table, host) >= MIN_PLAYERS:
        rights.append(Right.START)
    if table.room.phase == Phase.FINISHED:
        return [*rights, Right.REOPEN]
    return [*rights, Right.RULES, *([Right.ADD_BOT] if table.free_seats else [])]


def removable(table: Table) -> list[int]:
    """The ids of the members whom the host can remove. A deleted player's seat just plays on."""
    present = (m for m in table.members if m.is_in_room and m.away != Away.REMOVED)
    return [
        member.pk
        for member in present
        if (member.player_id or member.is_bot) and not objection_to_removal(table, member)
    ]


def seats_to_hand_over(table: Table) -> list[int]:
    """The ids of their members."""
    out = table.state.out if table.state else ()
    return [seat.pk for seat in table.seats if is_unattended(seat) and seat.seat not in out]
