from contextlib import ExitStack

import pytest

from tests.support.plugin import POSTGRES
from tests.support.server import Server
from tests.support.services import Postgres, RedisServer


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    if POSTGRES in pytestconfig.stash:
        yield pytestconfig.stash[POSTGRES]
        return
    postgres = Postgres()
    yield postgres
    postgres.close()


@pytest.fixture
def redis():
    redis = RedisServer()
    yield redis
    redis.close()


@pytest.fixture(scope="session")
def new_server(pytestconfig, tmp_path_factory):
    """Makes a server, not yet started, with empty data on the database under test."""

    def new_server(**settings):
        if postgres := pytestconfig.stash.get(POSTGRES, None):
            settings.setdefault("DATABASE_URL", postgres.new_database())
        return Server(tmp_path_factory.mktemp("site"), **settings)

    return new_server


@pytest.fixture(scope="session")
def server(new_server):
    """Shared by all tests, with no pause for bots or reveals."""
    with new_server() as server:
        yield server


@pytest.fixture
def start_server(new_server):
    """Starts a server of the test's own, to kill or to configure."""
    with ExitStack() as servers:
        yield lambda **settings: servers.enter_context(new_server(**settings))
