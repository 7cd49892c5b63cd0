"""Keeping the site's files from other users, and from being overwritten."""

import os
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from config.server.sqlite_file import database_file, with_side_files


def make_private() -> None:
    """The folder itself is left as it is, since it may hold more than this site."""
    os.umask(0o077)
    databases = with_side_files(database_file()) if settings.USES_SQLITE else []
    for file in (settings.SECRET_KEY_FILE, *databases):
        try:
            if file.stat().st_mode & 0o077:
                file.chmod(0o600)
        except FileNotFoundError:
            continue
        except OSError as error:
            raise CommandError(f"Cannot make {file} private: {error.strerror}.") from None


def name_for_replaced(file: Path) -> Path:
    return Path(f"{file}.replaced-{timezone.now():%Y%m%d-%H%M%S-%f}")
