"""`python -m tests.releases.make_data` has the last release fill a site, and saves it in data/."""

import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases import saved_site
from tests.releases.history import RELEASES, install
from tests.releases.saved_site import PostgresDatabase, SqliteDatabase
from tests.releases.story import Story
from tests.support.server import Server
from tests.support.services import Postgres


def main(commit):
    with tempfile.TemporaryDirectory() as scratch, closing(Postgres()) as postgres:
        folder = Path(scratch)
        command = install(commit, folder)
        for database in (SqliteDatabase(folder), PostgresDatabase(postgres)):
            settings = saved_site.SETTINGS | database.settings
            with Server(folder, command=command, **settings) as server:
                site = Story(server).tell()
                server.terminate()
            saved_site.save(commit, database, site)


if __name__ == "__main__":
    main(RELEASES[-1])
