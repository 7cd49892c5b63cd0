from typing import Any

from django.core.management.commands.migrate import Command as DjangoMigrate

from config.postgresql.exemption import without_time_limits


class Command(DjangoMigrate):
    def handle(self, *args: Any, **options: Any) -> None:
        with without_time_limits():
            super().handle(*args, **options)
