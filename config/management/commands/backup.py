from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.server.backups import back_up
from config.server.secret_key import settle_key
from config.server.sqlite_file import database_file


class Command(BaseCommand):
    help = "Write one file that can bring a SQLite site back, even while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that does not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not settings.USES_SQLITE:
            raise CommandError("This site is on PostgreSQL, so back it up with pg_dump.")
        if not connection.introspection.table_names():
            raise CommandError(f"{database_file()} holds no site. Check BSPOKER_DATA_DIR.")
        if file.exists():
            raise CommandError(f"Cannot create {file}: File exists.")
        settle_key()
        back_up(file, settings.SECRET_KEY)
        self.stdout.write(f"Copied {database_file()} and the secret key to {file}.")
