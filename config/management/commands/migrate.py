from contextlib import ExitStack
from typing import Any

from django.core.management.commands.migrate import Command as DjangoMigrate

from config.postgresql.exemption import without_time_limits
from config.server import migrating, secret_key


class Command(DjangoMigrate):
    # A starting worker, which calls this from code, has made the checks itself.
    _called_from_command_line: bool

    def handle(self, *args: Any, **options: Any) -> None:
        with without_time_limits(), ExitStack() as stack:
            if self._called_from_command_line and not (
                options["plan"] or options["check_unapplied"]
            ):
                if migrating.has_migrations_to_apply() or options["migration_name"]:
                    stack.enter_context(migrating.workers_stopped())
                secret_key.settle_key()
            super().handle(*args, **options)
