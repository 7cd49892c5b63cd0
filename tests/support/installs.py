"""Checking an installed copy of the site."""

from tests.support.client import Program, http
from tests.support.people import link_in
from tests.support.server import ROOT

UV = ROOT / "scripts" / "uv"


def assert_serves_the_whole_site(server):
    for page, asset in [("/", "site.css"), ("/", "icon.svg"), ("/accounts/login/", "account.css")]:
        address = link_in(http.get(server.url + page).text, asset)
        assert http.get(server.url + address).status_code == 200
    puzzles = http.get(f"{server.url}/puzzles/", headers={"Accept-Language": "de"}).text
    assert "Tagesrätsel" in puzzles
    assert "Kopiert." in puzzles  # A script's word.
    program = Program(server)
    socket = program.join(program.create_room(["hard"]))
    socket.do("start")
    assert socket.play_to_the_end()["phase"] == "finished"
    assert "A bot failed" not in server.log
