"""Playing whole games between bots, through the real engine."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from bots.arena.entrants import ArenaError, Entrant, traceback_of
from game.rules import (
    STANDARD_RULES,
    GameState,
    Reveal,
    RuleError,
    Rules,
    View,
    apply_move,
    new_game,
    next_round,
    parse_move,
    seat_view,
)


class BotFault(ArenaError):
    """A bot raised an exception, or made a move that is not legal."""

    def __init__(self, name: str, fault: str, game: int, view: View) -> None:
        super().__init__(f"{name} {fault}\nIts view, in game {game + 1}, was:\n{json.dumps(view)}")
        self.view = view


@dataclass(frozen=True)
class Match:
    entrants: Sequence[Entrant]
    games: int
    seed: int
    rules: Rules = STANDARD_RULES
    shows_history: bool = True

    def __post_init__(self) -> None:
        if self.games < 1:
            raise ArenaError("A match takes at least 1 game.")
        try:
            self.rules.check_players(len(self.entrants))
        except RuleError as error:
            raise ArenaError(str(error)) from None

    def losers(self) -> Iterator[int]:
        """Play the games, and give each one's loser as an index into `entrants`."""
        for game in range(self.games):
            seating = self.seating(game)
            yield seating[self._play(game, [self.entrants[index] for index in seating])]

    def seating(self, game: int) -> list[int]:
        """The entrants by seat. Seat 0 opens.

        Whom you sit beside matters, so the order is drawn afresh once everyone has opened.
        """
        size = len(self.entrants)
        lap, turn = divmod(game, size)
        order = Random(f"{self.seed}/seating/{lap}").sample(range(size), size)
        return order[turn:] + order[:turn]

    def _play(self, game: int, seated: Sequence[Entrant]) -> int:
        # Each bot has its own generator, so that none can foresee or disturb the deal.
        dealer = Random(f"{self.seed}/deal/{game}")
        rngs = [Random(f"{self.seed}/bot/{game}/{seat}") for seat in range(len(seated))]
        state = new_game(len(seated), dealer, self.rules, opener=0)
        history: list[Reveal] = []
        while state.outcome is None:
            if (seat := state.to_move) is not None:
                shown = history if seated[seat].reads_history else []
                state = _take_turn(game, state, seat, seated[seat], shown, rngs[seat])
                continue
            if self.shows_history and state.reveal:
                history.append(state.reveal)
            state = next_round(state, dealer)
        return state.outcome.loser


def _take_turn(
    game: int, state: GameState, seat: int, entrant: Entrant, history: Sequence[Reveal], rng: Random
) -> GameState:
    def fault(what: str) -> BotFault:
        # A fresh view, as the bot may have changed the one that it was given.
        return BotFault(entrant.name, what, game, seat_view(state, seat, history))

    try:
        move: object = entrant.bot(seat_view(state, seat, history), rng)
    except (Exception, SystemExit) as error:
        raise fault(f"raised an exception:\n{traceback_of(error)}") from error
    if not isinstance(move, str):
        raise fault(f"returned {move!r}, but a move is a string such as 'pair:K' or 'bs'.")
    try:
        return apply_move(state, seat, parse_move(move))
    except RuleError as error:
        raise fault(f"made the illegal move {move!r}: {error}") from error
