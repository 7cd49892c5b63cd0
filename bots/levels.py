"""The bots that a table can seat. Each is a function `(view, rng) -> move`, safe on any thread."""

from collections.abc import Mapping
from types import MappingProxyType

from bots.easy import easy, easy_out_of_turn
from bots.hard import hard, hard_out_of_turn
from bots.medium import medium, medium_out_of_turn
from bots.situation import Bot, OutOfTurn

LEVELS: Mapping[str, Bot] = MappingProxyType({"easy": easy, "medium": medium, "hard": hard})
# By level, for the rule `open_calls`.
CALLS_OUT_OF_TURN: Mapping[str, OutOfTurn] = MappingProxyType(
    {"easy": easy_out_of_turn, "medium": medium_out_of_turn, "hard": hard_out_of_turn}
)
STAND_IN_LEVEL = "medium"
# Writing the history out takes longer than most moves, so the other levels go without.
READS_HISTORY = frozenset({"hard"})
