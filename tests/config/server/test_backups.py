import shutil
import sqlite3
import stat
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.forms import query
from tests.support.guests import name_on, named_guest, refusal_to_start
from tests.support.programs import require
from tests.support.server import BSPOKER

DATABASE = "bspoker.sqlite3"


@pytest.fixture(scope="module")
def past(new_server, tmp_path_factory):
    """Ann came before the backups. Bo came after, and is in the log that a kill has left."""
    folder = tmp_path_factory.mktemp("backups")
    folder.chmod(0o755)
    with new_server(DATABASE_URL="") as server:
        ann = named_guest(server, "Ann")
        server.run("backup", folder / "backup", check=True)
        with closing(sqlite3.connect(server.data_dir / DATABASE)) as live:
            with closing(sqlite3.connect(folder / "keyless")) as copy:
                live.backup(copy)  # As `bspoker backup` did in 0.1.0.
            live.executescript("BEGIN; SELECT 1 FROM accounts_player")  # Holds checkpoints back.
            named_guest(server, "Bo")
            server.kill()
            shutil.copytree(server.data_dir, folder / "killed")
    return SimpleNamespace(
        ann=ann, backup=folder / "backup", keyless=folder / "keyless", killed=folder / "killed"
    )


@pytest.fixture
def empty(new_server):
    server = new_server(DATABASE_URL="")
    for file in (*server.data_dir.glob(f"{DATABASE}*"), server.data_dir / "secret_key"):
        file.unlink()
    return server


@pytest.fixture
def killed(past, empty):
    shutil.copytree(past.killed, empty.data_dir, dirs_exist_ok=True)
    return empty


def names(server):
    return {name for (name,) in query(server, "SELECT name FROM accounts_player")}


def test_a_backup_is_private(past):
    assert stat.S_IMODE(past.backup.stat().st_mode) == 0o600


def test_a_backup_copied_into_an_empty_folder_keeps_its_guests(past, empty):
    shutil.copy(past.backup, empty.data_dir / DATABASE)
    with empty:
        assert name_on(empty, past.ann) == "Ann"
        assert query(empty, "SELECT name FROM sqlite_master WHERE name LIKE '%secret%'") == []


def test_a_backup_copied_over_a_killed_site_is_not_mixed_with_it(past, killed):
    shutil.copy(past.backup, killed.data_dir / DATABASE)
    with killed:
        assert names(killed) == {"Ann"}


def test_a_keyless_backup_copied_over_a_killed_site_stops_every_command(past, killed):
    shutil.copy(past.keyless, killed.data_dir / DATABASE)
    assert killed.run("clearsessions").returncode == 1
    assert f"delete {DATABASE}-wal" in refusal_to_start(killed)


def test_a_site_that_ran_on_a_keyless_backup_can_keep_its_log(past, killed):
    file = killed.data_dir / DATABASE
    for stale in killed.data_dir.glob(f"{DATABASE}-*"):
        stale.unlink()
    shutil.copy(past.keyless, file)
    with closing(sqlite3.connect(file)) as running:
        running.executescript("UPDATE accounts_player SET name = 'Anna'")
        log = file.with_name(f"{DATABASE}-wal").read_bytes()
    shutil.copy(past.keyless, file)
    file.with_name(f"{DATABASE}-wal").write_bytes(log)
    assert f"bspoker restore {file}" in refusal_to_start(killed)
    killed.run("restore", file, check=True)
    assert names(killed) == {"Anna"}


@pytest.mark.parametrize("kind", ["backup", "keyless"])
def test_restoring_over_a_killed_site_gives_the_backup_and_keeps_the_site(past, killed, kind):
    killed.run("restore", getattr(past, kind), check=True)
    assert names(killed) == {"Ann"}
    [replaced] = killed.data_dir.glob(f"{DATABASE}.replaced-*[0-9]")
    killed.run("restore", replaced, check=True)
    assert names(killed) == {"Ann", "Bo"}


def test_a_keyless_backup_waits_for_its_key(past, empty):
    assert "secret key is missing" in empty.run("restore", past.keyless).stderr
    assert "secret key is missing" in refusal_to_start(empty)
    shutil.copy(past.killed / "secret_key", empty.data_dir)
    with empty:
        assert name_on(empty, past.ann) == "Ann"


def test_restoring_over_another_site_waits_for_its_stop_and_keeps_its_key(past, empty):
    with empty:
        own_key = (empty.data_dir / "secret_key").read_text()
        assert "Stop it first" in empty.run("restore", past.backup).stderr
        empty.terminate()
        empty.run("restore", past.backup, check=True)
        assert name_on(empty.start(), past.ann) == "Ann"
    assert [file.read_text() for file in empty.data_dir.glob("secret_key.replaced-*")] == [own_key]


@pytest.mark.parametrize("fault", ["empty", "cut short", "text", "newer"])
def test_a_file_that_cannot_be_restored_changes_nothing(past, killed, tmp_path, fault):
    whole, file = past.backup.read_bytes(), tmp_path / "backup"
    file.write_bytes({"empty": b"", "cut short": whole[:-9000], "text": b"Hi"}.get(fault, whole))
    if fault == "newer":
        with closing(sqlite3.connect(file)) as copy:
            copy.executescript("INSERT INTO django_migrations VALUES (9999, 'game', '9999', '')")
    expected = "from a newer version" if fault == "newer" else "not a whole backup"
    assert expected in killed.run("restore", file).stderr
    assert names(killed) == {"Ann", "Bo"}


def test_a_backup_that_fails_leaves_no_file(new_server, tmp_path):
    cramped = [require("prlimit"), "--fsize=100000", *BSPOKER]
    done = new_server(DATABASE_URL="", command=cramped).run("backup", tmp_path / "backup")
    assert list(tmp_path.iterdir()) == []
    assert "was not written" in done.stderr
