"""`bspoker arena`"""

import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from bots.arena.entrants import BUILT_IN, ArenaError, find_entrant
from bots.arena.match import Match
from bots.arena.results import Results
from bots.arena.rule_flags import add_rule_flags, chosen_rules
from game.rules import RuleError

# As shells report a command that Ctrl-C ended.
INTERRUPTED = 130


class Command(BaseCommand):
    help = "Play whole games between bots, and report how often each one loses."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("bots", nargs="+", metavar="BOT", help=f"{', '.join(BUILT_IN)} or module:function")
        add("--games", type=int, default=1000, help="how many games (default: %(default)s)")
        add("--seed", type=int, default=0, help="the same seed gives the same games")
        add("--json", action="store_true", help="print the result as JSON")
        add("--no-history", action="store_true", help="leave earlier rounds out of the views")
        add_rule_flags(parser)

    def handle(self, *args: str, **options: Any) -> str:
        losers: list[int] = []
        try:
            # What a bot prints must not end up in the JSON.
            with redirect_stdout(sys.stderr):
                match = Match(
                    entrants=[find_entrant(name) for name in options["bots"]],
                    games=options["games"],
                    seed=options["seed"],
                    rules=chosen_rules(options),
                    shows_history=not options["no_history"],
                )
                # `disable=None` shows the bar only on a terminal.
                for loser in tqdm(match.losers(), total=match.games, unit="game", disable=None):
                    losers.append(loser)
        except (ArenaError, RuleError) as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            if losers:
                self.stdout.write(_report(losers, options))
            progress = f"{len(losers)} of {options['games']} games"
            raise CommandError(f"Stopped after {progress}.", returncode=INTERRUPTED) from None
        return _report(losers, options)


def _report(losers: list[int], options: dict[str, Any]) -> str:
    results = Results.of(options["bots"], losers)
    return results.as_json() if options["json"] else results.as_table()
