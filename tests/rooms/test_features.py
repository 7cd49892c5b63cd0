"""Deleting a feature's folder, and the line that registers it, leaves a site that runs."""

import shutil
import sys

import pytest
from jsonschema_rs import Draft202012Validator

from rooms import FEATURES
from tests.support.client import Program, Socket, http
from tests.support.people import PASSWORD, Person
from tests.support.server import ROOT


@pytest.mark.parametrize("feature", FEATURES)
def test_a_site_runs_without(feature, new_server, tmp_path, monkeypatch):
    for name in ("accounts", "bots", "config", "game", "static", "templates"):
        (tmp_path / name).symlink_to(ROOT / name)
    shutil.copy(ROOT / "manage.py", tmp_path)
    rooms = shutil.copytree(ROOT / "rooms", tmp_path / "rooms")
    shutil.rmtree(rooms / feature)
    registry = rooms / "__init__.py"
    registry.write_text(registry.read_text().replace(f'    "{feature}",\n', ""))

    with new_server(command=[sys.executable, tmp_path / "manage.py"]) as server:
        schema = http.get(f"{server.url}/api/schema/frames-out.json").json()
        monkeypatch.setattr(Socket, "schema", Draft202012Validator(schema))
        program = Program(server)
        socket = program.join(program.create_room(["easy"], lose_at=3))
        socket.do("start")
        assert socket.play_to_the_end()["phase"] == "finished"

        person = Person(server).sign_up("ann")
        server.shell("User.objects.update(is_staff=True, is_superuser=True)")
        person.log_in("ann")
        code = person.play_bots()
        paths = ["/", f"/r/{code}", f"/r/{code}/about", f"/r/{socket.state['code']}"]
        paths += ["/leaderboard/", "/accounts/download/", "/api/schema/frames-out.json", "/admin/"]
        paths += [
            f"/admin/rooms/room/{code}/change/",
            f"/admin/accounts/player/{program.id}/change/",
        ]
        assert [path for path in paths if person.get(path).status_code != 200] == []
        person.post("/accounts/reauthenticate/", password=PASSWORD)
        assert "has been deleted" in person.post("/accounts/delete/").text
