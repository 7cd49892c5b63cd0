from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.models import Model

from accounts.models import Player
from config.server.migrating import migrate, workers_stopped
from config.server.secret_key import settle_key, take_carried_key
from config.server.sqlite_file import check_log, sole_use_of

SOURCE = "sqlite_source"


class Command(BaseCommand):
    help = "Copy a stopped site's SQLite database, whole, into the empty one in DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or the site's bspoker.sqlite3")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if settings.USES_SQLITE:
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        migrate()
        if Player.objects.exists() or User.objects.exists():
            raise CommandError("The database in DATABASE_URL already has players. Use a new one.")
        with sole_use_of(file.absolute()), workers_stopped():
            _open_source(file)
            take_carried_key(SOURCE)
            rows = _copy_everything()
        self.stdout.write(f"Copied {rows} rows. {file} is no longer needed.")
        settle_key()


def _open_source(file: Path) -> None:
    check_log(file)
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}
    connections.settings[SOURCE] = connections.configure_settings({"default": config})["default"]
    try:
        Player.objects.using(SOURCE).exists()
    except DatabaseError as error:
        raise CommandError(f"{file} is not a BS Poker database: {error}.") from None
    call_command("migrate", database=SOURCE, interactive=False, verbosity=0)


@transaction.atomic
def _copy_everything() -> int:
    """Row for row, ids included. `dumpdata` would round every time to the millisecond."""
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    # The migrations have put in permissions and blocked words, which the source has too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    copied = sum(map(_copy, models))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return copied


def _copy(model: type[Model]) -> int:
    """By PostgreSQL's COPY, as `bulk_create` would set `auto_now` fields afresh."""
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    table = connection.ops.quote_name(model._meta.db_table)
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    with connection.cursor() as cursor:
        with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
            for row in rows.iterator():
                values = zip(fields, row, strict=True)
                copy.write_row([field.get_db_prep_save(v, connection) for field, v in values])
        return int(cursor.rowcount)
