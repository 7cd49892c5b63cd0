"""Making a move. People, bots and stand-ins all end up in `_record`."""

import logging

from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player
from bots.levels import LEVELS, READS_HISTORY, STAND_IN_LEVEL
from game.models import PlayedMove
from game.records import past_reveals
from game.rules import CALL, GameState, Move, apply_move, parse_move, seat_view
from rooms.models import Away, Member
from rooms.store.changes import Change
from rooms.table import phases, seating
from rooms.table.table import Table

logger = logging.getLogger(__name__)

TIMEOUTS_BEFORE_STAND_IN = 2


def sent_move(
    *, code: str, player: Player, move_id: str | int, turn: int, text: str
) -> Change[bool]:
    """Its result is whether the move was new, as opposed to a resend."""
    receipt = f"{player.pk}:{move_id}"
    return Change(code, lambda table: _play_sent(table, player, receipt, turn, text), receipt)


def play_bot_move(table: Table) -> None:
    """Move for the seat whose turn it is: as its own bot, or as the stand-in."""
    state, member = table.state, table.to_move
    assert state is not None
    assert member is not None
    seat = table.seat_of(member)
    level = member.bot_level or STAND_IN_LEVEL
    history = past_reveals(str(table.room.game_id)) if level in READS_HISTORY else []
    view = seat_view(state, seat, history)
    try:
        move = parse_move(LEVELS[level](view, phases.rng), state.rules)
        after = apply_move(state, seat, move)
    except Exception as error:
        # A bot's bug must not stall its table. Its message is left out: it may quote the hand.
        logger.error("A bot failed in room %s with %s", table.room.code, type(error).__name__)
        move = CALL if state.bids else state.rules.bids[0]
        after = apply_move(state, seat, move)
    _record(table, seat, move, after, by_stand_in=not member.is_bot)


def time_out(table: Table, member: Member) -> None:
    play_bot_move(table)
    member.timeouts_in_a_row += 1
    if member.timeouts_in_a_row >= TIMEOUTS_BEFORE_STAND_IN:
        member.away = Away.TIMEOUTS


def _play_sent(table: Table, player: Player, receipt: str, turn: int, text: str) -> bool:
    member, move = table.member_of(player), parse_move(text, table.rules)
    if _was_played(table, receipt, turn, move):
        return False
    seat = table.seat_of(member)
    if table.state is None:
        raise table.wrong_phase()
    if turn != table.room.turn:
        raise Refusal("stale_turn", _("The game has moved on since that move was made."), 409)
    _record(table, seat, move, apply_move(table.state, seat, move), receipt=receipt)
    seating.mark_present(table, member)
    member.timeouts_in_a_row = 0
    return True


def _was_played(table: Table, receipt: str, turn: int, move: Move) -> bool:
    room, earlier = table.room, table.earlier_move
    if earlier is None and turn < room.turn:
        last_game = PlayedMove.objects.filter(game_id=room.last_finished_game_id)
        earlier = last_game.filter(receipt=receipt, turn=turn).first()
    if earlier and (earlier.turn, earlier.move) != (turn, str(move)):
        raise Refusal("id_reused", _("That id was already used for another move."), 409)
    return earlier is not None


def _record(
    table: Table,
    seat: int,
    move: Move,
    after: GameState,
    *,
    receipt: str | None = None,
    by_stand_in: bool = False,
) -> None:
    played = PlayedMove(
        game_id=str(table.room.game_id),
        turn=table.room.turn,
        seat=seat,
        move=str(move),
        receipt=receipt,
        by_stand_in=by_stand_in,
    )
    table.new_rows.append(played)
    table.room.turn += 1
    phases.after_move(table, after)
