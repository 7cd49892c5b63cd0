"""The `bspoker` command: Django's, with `serve` as the default."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

GLOBAL_OPTIONS = ("-h", "--help", "--version")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    program, *arguments = sys.argv
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in GLOBAL_OPTIONS):
        arguments.insert(0, "serve")
    try:
        # Django would put this off, and then report a bad setting as an unknown command.
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"bspoker: {error}")
    execute_from_command_line([program, *arguments])
