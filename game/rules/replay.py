"""Playing a finished game's rounds through the rules again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from game.rules.bids import CALL, Move
from game.rules.house_rules import Rules
from game.rules.play import apply_move, new_game, next_round
from game.rules.state import GameState, Reveal


class Step(NamedTuple):
    before: GameState
    seat: int
    move: Move
    after: GameState


def replay(rules: Rules, rounds: Sequence[Reveal]) -> Iterator[Step]:
    """Each move in turn. Raises `ValueError` if the rounds could not have been played."""
    discarded = Random(0)  # The engine's own deals give only the sizes that the hands must have.
    state = new_game(len(rounds[0].hands), discarded, rules, opener=rounds[0].bids[0].seat)
    for played in rounds:
        if state.is_revealed:
            state = next_round(state, discarded)
        if not _could_be_dealt(played, state):
            raise ValueError(f"The hands of round {played.round} could not have been dealt.")
        state = replace(state, hands=played.hands, common=played.common)
        moves: list[tuple[int, Move]] = [*played.bids, (played.caller, CALL)]
        for seat, move in moves:
            before, state = state, apply_move(state, seat, move)
            yield Step(before, seat, move, state)


def _could_be_dealt(played: Reveal, dealt: GameState) -> bool:
    return (
        [*map(len, played.hands)] == [*map(len, dealt.hands)]
        and len(played.common) == len(dealt.common)
        and len(dealt.rules.variant.cards.intersection(played.pool)) == len(played.pool)
    )
