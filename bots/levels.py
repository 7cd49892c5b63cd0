"""The bots that a table can seat. Each is a function `(view, rng) -> move`, safe on any thread."""

from collections.abc import Mapping
from types import MappingProxyType

from bots.easy import easy
from bots.hard import hard
from bots.medium import medium
from bots.situation import Bot

__all__ = ["LEVELS", "READS_HISTORY", "STAND_IN_LEVEL", "Bot"]

LEVELS: Mapping[str, Bot] = MappingProxyType({"easy": easy, "medium": medium, "hard": hard})
STAND_IN_LEVEL = "medium"
# Writing the history out takes longer than most moves, so the other levels go without.
READS_HISTORY = frozenset({"hard"})
