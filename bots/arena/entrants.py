"""Finding a bot by the name given on the command line."""

import sys
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from bots.baseline import odds
from bots.levels import LEVELS, READS_HISTORY, Bot

BUILT_IN = {**LEVELS, "odds": odds}


class ArenaError(Exception):
    """A match cannot start or go on. The message is for the person who asked for it."""


class Entrant(NamedTuple):
    name: str
    bot: Bot
    reads_history: bool = True


def find_entrant(name: str) -> Entrant:
    if name in BUILT_IN:
        return Entrant(name, BUILT_IN[name], reads_history=name in READS_HISTORY)
    module_name, _, function_name = name.partition(":")
    if not module_name or not function_name:
        raise ArenaError(f"No bot is named {name!r}. Use {', '.join(BUILT_IN)} or module:function.")
    # An installed command, unlike `python`, does not look in the current directory.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"Could not import {module_name!r}: {error!r}") from error
    bot = getattr(module, function_name, None)
    if not callable(bot):
        raise ArenaError(f"The module {module_name!r} has no function {function_name!r}.")
    return Entrant(name, bot)
