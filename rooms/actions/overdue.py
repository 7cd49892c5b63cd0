"""Acting on a deadline that has come. Any worker may, and doing it twice does nothing.

A deadline that needs a bot takes two changes. The first alters nothing, and gives the question for
the bot. The second brings the decision, which counts only if the same question still stands.
"""

from django.utils import timezone

from rooms.actions import moves, recovery
from rooms.actions.bot_play import Decision, Question, question_for
from rooms.models import Away, Connection, Heartbeat, Room
from rooms.store.changes import Change
from rooms.table import phases
from rooms.table.deadlines import Deadline, Event, bots_that_may_call, deadlines
from rooms.table.host import next_host
from rooms.table.table import Table

MOST_SWEPT = 500


def acting_on_deadline(code: str, decision: Decision | None = None) -> Change[Question | None]:
    def act(table: Table) -> Question | None:
        deadline = _due_deadline(table)
        question = _question(table, deadline.event) if deadline else None
        if question and not (decision and decision.answers(question)):
            return question
        if deadline:
            _act(table, deadline, decision)
        if table.room.set_aside_at:
            recovery.take_back(table)
        return None

    return Change(code, act, retries_set_aside=True)


def overdue_rooms() -> list[str]:
    rooms = Room.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(rooms.values_list("code", flat=True)[:MOST_SWEPT])


def _due_deadline(table: Table) -> Deadline | None:
    now = table.room.set_aside_at or table.now  # Time stands still in a room that is set aside.
    due = sorted((d for d in deadlines(table) if d.at <= now), key=lambda d: d.at)
    return next(filter(_is_fair, due), None)


def _is_fair(deadline: Deadline) -> bool:
    """A deadline counts against someone only once the site is known to have been up for it.

    That takes a heartbeat after the deadline, from each worker that holds a socket of theirs.
    A worker that finds there was an outage restarts the clocks before it beats.
    """
    if deadline.against is None:
        return True
    unheard = Connection.objects.filter(member=deadline.against, worker__beat_at__lt=deadline.at)
    return Heartbeat.objects.filter(beat_at__gte=deadline.at).exists() and not unheard.exists()


def _question(table: Table, event: Event) -> Question | None:
    if event == Event.BOTS_MAY_CALL:
        return question_for(table, bots_that_may_call(table), is_out_of_turn=True)
    if event in (Event.BOT_MOVES, Event.TURN_RUNS_OUT) and table.to_move:
        return question_for(table, [table.seat_of(table.to_move)], is_out_of_turn=False)
    return None


def _act(table: Table, deadline: Deadline, decision: Decision | None) -> None:
    member, play = deadline.against, decision.play if decision else None
    match deadline.event:
        case Event.BOT_MOVES | Event.BOTS_MAY_CALL if play:
            moves.play_for_bot(table, *play)
        case Event.BOTS_MAY_CALL:
            table.room.bots_passed_turn = table.room.turn
        case Event.TURN_RUNS_OUT if play:
            moves.time_out(table, *play)
        case Event.STAND_IN_TAKES_OVER if member:
            member.away = Away.DISCONNECTED
        case Event.REVEAL_ENDS:
            phases.end_reveal(table)
        case Event.REMATCH_STARTS:
            phases.rematch(table)
        case Event.HOST_CHANGES if heir := next_host(table):
            table.room.host_id = heir.player_id
        case Event.ROOM_CLOSES:
            phases.close(table)
        case Event.ROOM_IS_FORGOTTEN:
            table.is_forgotten = True
