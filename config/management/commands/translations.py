from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.languages.catalogues import DOMAINS, all_catalogues
from config.languages.checks import problems
from config.languages.messages import source_messages

MOST_SHOWN = 10


class Command(BaseCommand):
    help = "Brings the catalogues of a checkout up to date with its source, and compiles them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="change nothing, and fail if anything is amiss"
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        messages = {domain: source_messages(domain) for domain in DOMAINS}
        total = 0
        for catalogue in all_catalogues():
            if not check:
                catalogue.update(messages[catalogue.domain])
            found = list(problems(catalogue, messages[catalogue.domain]))
            total += len(found)
            if found:
                self.stdout.write(f"{catalogue.path}: {len(found)} to mend")
                self.stdout.write("\n".join(f"  {problem}" for problem in found[:MOST_SHOWN]))
        if check and total:
            raise CommandError("The catalogues need work. See docs/languages.md.")
