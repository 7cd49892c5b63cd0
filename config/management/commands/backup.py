import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection


class Command(BaseCommand):
    help = "Write a consistent copy of the SQLite database, even while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that does not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not settings.USES_SQLITE:
            raise CommandError("This site is on PostgreSQL, so back it up with pg_dump.")
        source = connection.settings_dict["NAME"]
        if not connection.introspection.table_names():
            raise CommandError(f"{source} holds no site. Check BSPOKER_DATA_DIR.")
        try:
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot create {file}: {error.strerror}.") from None
        with closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)
        self.stdout.write(f"Copied {source} to {file}.")
