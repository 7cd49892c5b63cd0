"""What bots are asked, and what they decide. Deciding uses no database, and holds no lock."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from bots.levels import CALLS_OUT_OF_TURN, LEVELS, READS_HISTORY, STAND_IN_LEVEL
from game.rules import CALL, GameState, Move, Reveal, apply_move, parse_move, seat_view
from rooms.table import phases
from rooms.table.table import Table

logger = logging.getLogger(__name__)

# More than a standard game has. It bounds what a move costs in the longest games.
MOST_ROUNDS_SHOWN = 40


@dataclass(frozen=True, repr=False)  # No repr: the state holds hidden cards.
class Question:
    code: str
    game_id: str
    turn: int
    state: GameState
    # Either the seat to move, or the bots that may call out of turn, in the order of asking.
    levels_by_seat: dict[int, str]
    is_out_of_turn: bool

    @property
    def needs_history(self) -> bool:
        return not READS_HISTORY.isdisjoint(self.levels_by_seat.values())


@dataclass(frozen=True)
class Decision:
    turn: int
    is_out_of_turn: bool
    # A seat and its move, or None where no bot calls out of turn.
    play: tuple[int, Move] | None

    def answers(self, question: Question) -> bool:
        return (self.turn, self.is_out_of_turn) == (question.turn, question.is_out_of_turn)


def question_for(table: Table, seats: Sequence[int], *, is_out_of_turn: bool) -> Question:
    """A person's seat is played by the stand-in."""
    room, state = table.room, table.state
    assert state is not None
    levels = {seat: table.seats[seat].bot_level or STAND_IN_LEVEL for seat in seats}
    return Question(room.code, str(room.game_id), room.turn, state, levels, is_out_of_turn)


def decide(question: Question, history: Sequence[Reveal]) -> Decision:
    plays = ((seat, _ask(question, seat, history)) for seat in question.levels_by_seat)
    play = next(((seat, move) for seat, move in plays if move is not None), None)
    return Decision(question.turn, question.is_out_of_turn, play)


def _ask(question: Question, seat: int, history: Sequence[Reveal]) -> Move | None:
    state, level = question.state, question.levels_by_seat[seat]
    view = seat_view(state, seat, history if level in READS_HISTORY else ())
    try:
        if question.is_out_of_turn:
            return CALL if CALLS_OUT_OF_TURN[level](view, phases.rng) else None
        move = parse_move(LEVELS[level](view, phases.rng), state.rules)
        apply_move(state, seat, move)
    except Exception as error:
        # A bot's bug must not stall its table. Its message is left out: it may quote the hand.
        logger.error("A bot failed in room %s with %s", question.code, type(error).__name__)
        if question.is_out_of_turn:
            return None
        return CALL if state.bids else state.rules.bids[0]
    return move
