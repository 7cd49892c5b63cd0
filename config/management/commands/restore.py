from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.server.backups import restore
from config.server.secret_key import settle_key
from config.server.sqlite_file import database_file, sole_use_of


class Command(BaseCommand):
    help = "Bring a stopped SQLite site back from a backup. What it replaces is kept."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="written by `bspoker backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not settings.USES_SQLITE:
            raise CommandError("This site is on PostgreSQL, so use pg_restore or import_sqlite.")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        with sole_use_of(database_file()):
            if replaced := restore(file):
                self.stdout.write(f"The database that was here is now {replaced}.")
            self.stdout.write(f"Restored {database_file()} from {file}.")
            settle_key()
