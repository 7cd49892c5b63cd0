"""Making a move. People, bots and stand-ins all end up in `_play`."""

import logging

from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from bots.levels import LEVELS, STAND_IN_LEVEL
from game.models import PlayedMove
from game.records import past_reveals
from game.rules import ALL_BIDS, CALL, GameState, Move, apply_move, parse_move, seat_view
from rooms import games, seating
from rooms.models import Away, Member
from rooms.table import Table

logger = logging.getLogger(__name__)

TIMEOUTS_BEFORE_STAND_IN = 2


def play_sent_move(
    table: Table, member: Member, *, move_id: str | int, turn: int, text: str
) -> bool:
    """Returns whether the move was new, as opposed to a resend."""
    move = parse_move(text)
    receipt = f"{member.player_id}:{move_id}"
    if _was_played(table, receipt, turn, move):
        return False
    seat = table.seat_of(member)
    if table.state is None:
        raise Refusal("wrong_phase", _("The game has not started yet."), 409)
    if turn != table.room.turn:
        raise Refusal("stale_turn", _("The game has moved on since that move was made."), 409)
    _play(table, table.state, seat, move, receipt=receipt)
    seating.mark_present(table, member)
    member.timeouts_in_a_row = 0
    return True


def play_bot_move(table: Table) -> None:
    """Move for the seat whose turn it is: as its own bot, or as the stand-in."""
    state, member = table.state, table.to_move
    assert state is not None
    assert member is not None
    seat = table.seat_of(member)
    view = seat_view(state, seat, past_reveals(str(table.room.game_id)))
    try:
        move = parse_move(LEVELS[member.bot_level or STAND_IN_LEVEL](view, games.rng))
        apply_move(state, seat, move)
    except Exception as error:
        # A bot's bug must not stall its table. Its message is left out: it may quote the hand.
        logger.error("A bot failed in room %s with %s", table.room.code, type(error).__name__)
        move = CALL if state.bids else ALL_BIDS[0]
    _play(table, state, seat, move, by_stand_in=not member.is_bot)


def time_out(table: Table, member: Member) -> None:
    play_bot_move(table)
    member.timeouts_in_a_row += 1
    if member.timeouts_in_a_row >= TIMEOUTS_BEFORE_STAND_IN:
        member.away = Away.TIMEOUTS


def _was_played(table: Table, receipt: str, turn: int, move: Move) -> bool:
    room = table.room
    sent = PlayedMove.objects.filter(receipt=receipt).values_list("turn", "move")
    earlier = sent.filter(game_id=room.game_id).first()
    if earlier is None and turn < room.turn:
        earlier = sent.filter(game_id=room.last_finished_game_id, turn=turn).first()
    if earlier and earlier != (turn, str(move)):
        raise Refusal("id_reused", _("That id was already used for another move."), 409)
    return earlier is not None


def _play(
    table: Table,
    state: GameState,
    seat: int,
    move: Move,
    *,
    receipt: str | None = None,
    by_stand_in: bool = False,
) -> None:
    after = apply_move(state, seat, move)
    PlayedMove.objects.create(
        game_id=str(table.room.game_id),
        turn=table.room.turn,
        seat=seat,
        move=str(move),
        receipt=receipt,
        by_stand_in=by_stand_in,
    )
    table.room.turn += 1
    games.after_move(table, after)
