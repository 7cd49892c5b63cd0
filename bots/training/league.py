"""Who sits at a training table, and under which rules."""

from bisect import bisect
from collections.abc import Callable
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from bots.training.styles import Style, honest_style, reading_style
from game.rules import DECK, STANDARD_RULES


class Role(IntEnum):
    LEARNER = 0
    FROZEN = 1
    SCRIPTED = 2


class Player(NamedTuple):
    role: Role
    style: Style = Style()


class Lineup(NamedTuple):
    players: list[Player]
    card_counts: list[int]
    lose_at: int
    shows_history: bool = False
    # The players are those of the table's last game, and remember it.
    is_rematch: bool = False


# Given a table's number, seats its next game.
Matchmaker = Callable[[int, np.random.Generator], Lineup]

# Each table keeps one of these sizes, so that long games do not crowd out short ones.
DUEL = 0
TABLE_SIZES = (DUEL,) * 30 + (2,) * 11 + (3, 3, 4, 4, 5, 6, 7, 7, 7)
CROWD_HISTORY_SHARE = 0.7
ALIKE_SHARE = 0.4
HOUSE_RULES_SHARE = 0.05
UNEVEN_START_SHARE = 0.3

_COUNTS = range(STANDARD_RULES.start_cards, STANDARD_RULES.lose_at)


class Rivals(NamedTuple):
    """The learner's rivals, which are drawn in proportion to these weights."""

    itself: float
    past_self: float
    odds: float
    honest: float
    reading: float

    def favouring(self, *, itself: float = 1, scripted: float = 1) -> "Rivals":
        """With the weight of itself, or of each scripted rival, multiplied."""
        return self._replace(
            itself=itself * self.itself,
            odds=scripted * self.odds,
            honest=scripted * self.honest,
            reading=scripted * self.reading,
        )

    def draw(self, rng: np.random.Generator) -> Player:
        match self._fields[bisect(list(accumulate(self)), rng.random() * sum(self))]:
            case "itself":
                return Player(Role.LEARNER)
            case "past_self":
                return Player(Role.FROZEN)
            case "honest":
                return Player(Role.SCRIPTED, honest_style(rng))
            case "reading":
                return Player(Role.SCRIPTED, reading_style(rng))
        return Player(Role.SCRIPTED)


# Heads-up without history, the learner mostly meets itself, and so grows hard to exploit.
STRANGERS = Rivals(itself=0.87, past_self=0.04, odds=0.02, honest=0.03, reading=0.04)
# With earlier reveals to go on, it can tell a weak rival, and there is much to gain from one.
COMPANY = Rivals(itself=0.25, past_self=0.2, odds=0.08, honest=0.17, reading=0.3)
CROWD = Rivals(itself=0.42, past_self=0.08, odds=0.16, honest=0.14, reading=0.2)


def league(
    table: int, rng: np.random.Generator, strangers: Rivals = STRANGERS, company: Rivals = COMPANY
) -> Lineup:
    """The `Matchmaker` that `hard` is trained with."""
    size = TABLE_SIZES[table % len(TABLE_SIZES)]
    if size == DUEL:
        return duel(strangers.draw(rng), rng)
    rivals = [(company if size == 2 else CROWD).draw(rng) for _ in range(1, size)]
    if rng.random() < ALIKE_SHARE:
        rivals = rivals[:1] * len(rivals)

    start, lose_at = STANDARD_RULES.start_cards, STANDARD_RULES.lose_at
    if rng.random() < HOUSE_RULES_SHARE:
        lose_at = int(rng.integers(2, len(DECK) // size + 2))
        start = int(rng.integers(1, lose_at))
    counts = [start] * size
    if rng.random() < UNEVEN_START_SHARE:
        counts = rng.integers(1, lose_at, size).tolist()
    shows_history = size == 2 or rng.random() < CROWD_HISTORY_SHARE
    return Lineup([Player(Role.LEARNER), *rivals], counts, lose_at, shows_history)


def duel(rival: Player, rng: np.random.Generator) -> Lineup:
    """One heads-up round, in which each seat is as likely to hold any of 2 to 7 cards."""
    own, rivals = divmod(int(rng.integers(len(_COUNTS) ** 2)), len(_COUNTS))
    # With a limit that both have passed already, the first reveal ends the game.
    return Lineup([Player(Role.LEARNER), rival], [_COUNTS[own], _COUNTS[rivals]], lose_at=0)
