"""An upgrade deletes no static file that a running worker serves, however long it has run."""

import os

from tests.support.client import http
from tests.support.people import link_in

NEXT_RELEASE = """
from config.settings import STATIC_ROOT
from django.conf import settings
from config.server.static_files import collect_static_files
settings.STATIC_ROOT = STATIC_ROOT.with_name("next")
settings.STATIC_ROOT.with_suffix(".workers").mkdir(exist_ok=True)  # Spares the test collecting.
collect_static_files()
"""


def test_a_set_of_files_is_deleted_only_once_its_last_worker_has_gone(start_server):
    server = start_server()
    stylesheet = link_in(http.get(server.url).text, "site.css")
    static = server.data_dir / "static"
    own_set = static / stylesheet.split("/")[2]
    # All that a worker of the first release leaves to show that it runs.
    (static / "released").mkdir()
    (static / "released.collected").touch()
    for path in static.glob("*"):
        os.utime(path, (0, 0))

    server.shell(NEXT_RELEASE)
    assert http.get(server.url + stylesheet).status_code == 200

    server.kill()
    server.shell(NEXT_RELEASE)
    assert not own_set.exists()
    assert (static / "released").exists()
    # The first release deletes any set whose marker of this name is a week old.
    assert [marker.name for marker in static.glob("*.collected")] == ["released.collected"]


def test_a_file_is_kept_for_ever_and_has_no_header_for_checking_it_again(server):
    headers = http.get(server.url + link_in(http.get(server.url).text, "site.css")).headers
    assert "immutable" in headers["Cache-Control"]
    assert [name for name in ("ETag", "Last-Modified") if name in headers] == []
