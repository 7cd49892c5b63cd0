import sqlite3
import stat
from contextlib import closing

from config.server import sqlite_file
from tests.support.guests import named_guest
from tests.support.waiting import wait_until

NAME = "Zebulon Quirk"


def files_with(text, folder):
    files = folder.glob("bspoker.sqlite3*")
    return [file.name for file in files if text.encode() in file.read_bytes()]


def modes(folder):
    names = ["bspoker.sqlite3", "bspoker.sqlite3-wal", "bspoker.sqlite3-shm", "secret_key"]
    return {stat.S_IMODE((folder / name).stat().st_mode) for name in names}


def test_in_an_open_folder_new_files_are_private_and_old_ones_become_so(new_server):
    server = new_server(DATABASE_URL="")
    server.data_dir.chmod(0o755)
    for file in (*server.data_dir.glob("bspoker.sqlite3*"), server.data_dir / "secret_key"):
        file.unlink()
    with server:
        assert modes(server.data_dir) == {0o600}
    for file in filter(lambda path: path.is_file(), server.data_dir.iterdir()):
        file.chmod(0o644)
    with server:
        assert modes(server.data_dir) == {0o600}


def test_a_deleted_players_name_leaves_the_files_of_a_running_site(start_server):
    server = start_server(DATABASE_URL="")
    guest = named_guest(server, NAME)
    guest.play_bots()
    wait_until(lambda: files_with(NAME, server.data_dir), "the name to be stored")
    guest.post("/accounts/delete/")
    wait_until(lambda: not files_with(NAME, server.data_dir), "the name to go")


def test_a_stop_leaves_the_whole_site_in_one_file(start_server):
    server = start_server(DATABASE_URL="")
    named_guest(server, NAME)
    server.terminate()
    assert files_with(NAME, server.data_dir) == ["bspoker.sqlite3"]


def test_what_was_deleted_without_being_overwritten_is_in_no_backup_and_goes_at_a_start(
    new_server, tmp_path
):
    server = new_server(DATABASE_URL="")
    with closing(sqlite3.connect(server.data_dir / "bspoker.sqlite3")) as session:
        session.executescript(f"""
            PRAGMA secure_delete = OFF;
            CREATE TABLE gone AS SELECT '{NAME * 5000}' AS name;
            DROP TABLE gone;
        """)
    assert files_with(NAME, server.data_dir) == ["bspoker.sqlite3"]
    server.run("backup", tmp_path / "bspoker.sqlite3", check=True)
    assert files_with(NAME, tmp_path) == []
    with server:
        wait_until(lambda: not files_with(NAME, server.data_dir), "the name to go")


def test_no_connection_makes_checkpoints_by_itself(new_server):
    ask = "print(*connection.cursor().execute('PRAGMA wal_autocheckpoint').fetchone())"
    assert new_server(DATABASE_URL="").shell(f"from django.db import connection; {ask}") == "0"


def test_nothing_can_commit_during_a_checkpoint(tmp_path, monkeypatch):
    file, connect, outcomes = tmp_path / "database", sqlite_file.connect, []
    writer = sqlite3.connect(file, timeout=0, check_same_thread=False)
    writer.executescript("PRAGMA journal_mode = WAL; CREATE TABLE moves (move)")

    def try_to_commit(statement):
        if "wal_checkpoint" in statement:
            try:
                writer.executescript("INSERT INTO moves VALUES ('bs')")
                outcomes.append("committed")
            except sqlite3.OperationalError as error:
                outcomes.append(str(error))

    def watched(file):
        session = connect(file)
        session.set_trace_callback(try_to_commit)
        return session

    monkeypatch.setattr(sqlite_file, "connect", watched)
    with closing(writer), sqlite_file.checkpointing(file):
        wait_until(lambda: len(outcomes) >= 2, "two checkpoints")
    assert set(outcomes) == {"database is locked"}
