"""Who sits at a training table, and under which rules."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from bots.training.styles import Style, honest_style, reading_style
from game.rules import DECK, STANDARD_RULES


class Role(IntEnum):
    LEARNER = 0
    # The learner's own network, told that its rival is the learner. It need not hedge against
    # honest bidders, so it is free to punish whatever the learner risks to beat them.
    SPARRING = 1
    FROZEN = 2
    SCRIPTED = 3


class Player(NamedTuple):
    role: Role
    style: Style = Style()


class Lineup(NamedTuple):
    players: list[Player]
    card_counts: list[int]
    lose_at: int
    shows_history: bool = False


# Given a table's number, seats its next game.
Matchmaker = Callable[[int, np.random.Generator], Lineup]

HISTORY_SHARE = 0.35
HOUSE_RULES_SHARE = 0.04
UNEVEN_START_SHARE = 0.3


class Rivals(NamedTuple):
    """The shares of the learner's rivals."""

    sparring: float
    itself: float
    past_self: float
    odds: float
    honest: float
    reading: float

    def draw(self, rng: np.random.Generator) -> Player:
        players = (
            Player(Role.SPARRING),
            Player(Role.LEARNER),
            Player(Role.FROZEN),
            Player(Role.SCRIPTED),
            Player(Role.SCRIPTED, honest_style(rng)),
            Player(Role.SCRIPTED, reading_style(rng)),
        )
        return players[rng.choice(len(players), p=self)]


# Alone with a stranger, the learner mostly meets its match, and so learns to play safe.
STRANGERS = Rivals(sparring=0.48, itself=0.15, past_self=0.07, odds=0.07, honest=0.06, reading=0.17)
# With earlier reveals to go on, there is more to gain from weaker rivals.
COMPANY = Rivals(sparring=0.30, itself=0.10, past_self=0.15, odds=0.08, honest=0.14, reading=0.23)
CROWD = Rivals(sparring=0, itself=0.25, past_self=0.07, odds=0.26, honest=0.18, reading=0.24)


@dataclass(frozen=True)
class League:
    """A `Matchmaker`."""

    # Each table keeps one of these sizes, so long games do not crowd out short ones.
    table_sizes: tuple[int, ...]
    # The rivals at tables of three or more, and how often they are all alike.
    crowd: Rivals
    alike_share: float

    def __call__(self, table: int, rng: np.random.Generator) -> Lineup:
        size = self.table_sizes[table % len(self.table_sizes)]
        shows_history = rng.random() < HISTORY_SHARE
        mix = self.crowd if size > 2 else COMPANY if shows_history else STRANGERS
        rivals = [mix.draw(rng) for _ in range(1, size)]
        if rng.random() < self.alike_share:
            rivals = rivals[:1] * len(rivals)
        if size > 2:
            rivals = [Player(Role.LEARNER) if r.role is Role.SPARRING else r for r in rivals]

        start, lose_at = STANDARD_RULES.start_cards, STANDARD_RULES.lose_at
        if rng.random() < HOUSE_RULES_SHARE:
            lose_at = int(rng.integers(2, len(DECK) // size + 2))
            start = int(rng.integers(1, lose_at))
        counts = [start] * size
        if rng.random() < UNEVEN_START_SHARE:
            counts = rng.integers(1, lose_at, size).tolist()
        return Lineup([Player(Role.LEARNER), *rivals], counts, lose_at, shows_history)


# Bluffing is learned quickest heads-up, so that comes first, and full tables later.
EARLY_LEAGUE = League((2,) * 18 + (3, 3, 4, 5, 6, 7), crowd=COMPANY, alike_share=0.3)
LATE_LEAGUE = League((2,) * 15 + (3, 4, 4, 5, 6, 7, 7, 7, 7), crowd=CROWD, alike_share=0.5)
