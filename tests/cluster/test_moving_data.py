"""Backup, restore, and the move from SQLite to PostgreSQL, by the steps in docs/hosting.md."""

import shutil
import subprocess

from tests.support.client import Program, start_pair
from tests.support.people import Person
from tests.support.server import Server

EVERY_ROW = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.order_by("pk").values():
        print(model.__name__, __import__("json").dumps(row, default=str, sort_keys=True))
"""


class Players:
    """A finished game, an account with a cookie, and a game in mid-round with chat."""

    def __init__(self, server):
        program = Program(server)
        socket = program.join(program.create_room(["easy"], lose_at=4))
        socket.do("start")
        socket.play_to_the_end()
        self.person = Person(server).sign_up("ann")
        mover, self.next = start_pair(server)
        mover.do("chat", text="Zoë says 李明 👋")
        mover.move("pair:K")

    def carry_on(self, server):
        self.person.http.base_url = server.url
        assert self.person.get("/api/me").json()["name"] == "ann"
        socket = self.next.program.connect(self.next.state["code"], server)
        assert socket.state["you"]["hand"] == self.next.state["you"]["hand"]
        assert socket.next("chat")["lines"][0]["text"] == "Zoë says 李明 👋"
        assert socket.move("bs")["reveal"]["bid"] == "pair:K"
        Person(server).sign_up("newcomer").play_bots()


def test_a_sqlite_backup_of_a_running_site_restores(start_server, tmp_path):
    server = start_server()
    players = Players(server)
    assert server.run("backup", tmp_path / "backup").returncode == 0
    assert "File exists" in server.run("backup", tmp_path / "backup").stderr
    restored = Server(tmp_path / "empty")
    restored.run("restore", tmp_path / "backup", check=True)
    with restored:
        players.carry_on(restored)


def test_a_postgresql_backup_of_a_running_site_restores(start_server, postgres, tmp_path):
    old, new, dump = postgres.new_database(), postgres.new_database(), tmp_path / "site.dump"
    server = start_server(DATABASE_URL=old)
    players = Players(server)
    subprocess.run(
        [postgres.programs / "pg_dump", "--format=custom", f"--file={dump}", old], check=True
    )
    subprocess.run([postgres.programs / "pg_restore", f"--dbname={new}", dump], check=True)
    restored = Server(tmp_path / "empty", DATABASE_URL=new)
    assert "secret key is missing" in restored.run("serve", "--port", "0", timeout=30).stderr
    shutil.copy(server.data_dir / "secret_key", restored.data_dir)
    with restored:
        players.carry_on(restored)


def test_moving_from_sqlite_to_postgresql_keeps_every_row(start_server, postgres):
    old = start_server()
    players = Players(old)
    new = Server(old.data_dir, DATABASE_URL=postgres.new_database())
    file = old.data_dir / "bspoker.sqlite3"
    assert "Another server is already using" in new.run("import_sqlite", file).stderr
    old.terminate()
    moved = new.run("import_sqlite", file)
    assert moved.returncode == 0, moved.stderr
    rows = sorted(old.shell(EVERY_ROW).splitlines())
    assert len(rows) > 100
    assert sorted(new.shell(EVERY_ROW).splitlines()) == rows
    assert "already has players" in new.run("import_sqlite", file).stderr
    with new:
        players.carry_on(new)


def test_a_backup_alone_is_enough_to_move_to_postgresql(start_server, postgres, tmp_path):
    old = start_server()
    players = Players(old)
    old.run("backup", tmp_path / "backup", check=True)
    new = Server(tmp_path / "empty", DATABASE_URL=postgres.new_database())
    new.run("import_sqlite", tmp_path / "backup", check=True)
    with new:
        players.carry_on(new)
