"""A backup is a SQLite database that also holds the secret key."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError

from config.server import sqlite_file
from config.server.data_folder import name_for_replaced
from config.server.migrating import check_not_newer
from config.server.secret_key import CARRIED_KEY


def back_up(target: Path, key: str) -> None:
    with _draft_of(target) as draft:
        _copy(sqlite_file.database_file(), draft)
        with closing(sqlite_file.connect(draft)) as copy:
            copy.execute(f"CREATE TABLE IF NOT EXISTS {CARRIED_KEY} AS SELECT ? AS key", [key])


def restore(backup: Path) -> Path | None:
    """Returns where the database that was there has been put."""
    target = sqlite_file.database_file()
    replaced = name_for_replaced(target) if target.exists() else None
    with _draft_of(target) as draft:
        # Opening the backup itself could change it, or fail on a disk that is read-only.
        source = draft.with_name("source")
        for file, copy in _existing_pairs(backup, source):
            shutil.copyfile(file, copy)
        sqlite_file.discard_stale_log(source)
        _check(source)
        _copy(source, draft)
        for file, aside in _existing_pairs(target, replaced or draft.with_name("orphan")):
            file.rename(aside)
    return replaced


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """The file gets its name only once it is whole."""
    try:
        with TemporaryDirectory(prefix="unfinished-", dir=target.parent) as folder:
            yield (draft := Path(folder, "draft"))
            with draft.open("r+b") as opened:
                os.fsync(opened.fileno())
            draft.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"{target} was not written: {error}.") from None


def _copy(source: Path, target: Path) -> None:
    """Only rows are copied, and so nothing that was deleted."""
    with closing(sqlite_file.connect(source)) as session:
        session.execute("VACUUM INTO ?", [str(target)])


def _check(file: Path) -> None:
    try:
        with closing(sqlite_file.connect(file)) as session:
            [verdict] = session.execute("PRAGMA integrity_check(1)").fetchone()
            session.execute("SELECT 1 FROM accounts_player LIMIT 0")
            check_not_newer(session.execute("SELECT app, name FROM django_migrations").fetchall())
    except sqlite3.DatabaseError as error:
        verdict = error
    if verdict != "ok":
        raise CommandError(f"That is not a whole backup, so nothing was changed: {verdict}.")


def _existing_pairs(old: Path, new: Path) -> list[tuple[Path, Path]]:
    pairs = zip(sqlite_file.with_side_files(old), sqlite_file.with_side_files(new), strict=True)
    return [pair for pair in pairs if pair[0].exists()]
