import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime

import jsonschema_rs
import pytest
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from accounts.lib.rate_limits import limiters
from rooms.core.sockets.schema import frame_schema
from tests.support.client import Socket
from tests.support.plugin import POSTGRES
from tests.support.quick import is_quick, refusing_processes
from tests.support.seeds import seed_servers, seed_this_process
from tests.support.server import Server
from tests.support.services import Postgres, RedisServer
from tests.support.sitting import Site

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
Socket.schema = jsonschema_rs.Draft202012Validator(frame_schema("out"))


@pytest.fixture(autouse=True)
def _seeded(request):
    seed = f"{request.config.option.seed} {request.node.name}"
    seed_this_process(seed)
    seed_servers(seed)


@pytest.fixture(autouse=True)
def _no_game_goes_on():
    """A game with a socket open plays on, and would draw from the next test's deals."""
    earlier = set(Socket.opened)
    yield
    for connection in set(Socket.opened) - earlier:
        connection.close()


@pytest.fixture(autouse=True)
def _quick_means_one_process(request, monkeypatch):
    if not is_quick(request.node):
        yield
        return
    # The coach analyses in a process of its own. Tests with a server have the real one.
    with ThreadPoolExecutor(1) as coach, refusing_processes() as attempts:
        monkeypatch.setattr("bots.coach.background._reviewer", lambda: coach)
        yield
    assert not attempts, "It counts as quick. If it needs a program, have it call `require`."


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    limiters.cache_clear()


@pytest.fixture(autouse=True)
def _in_english():
    """A request by the test client leaves its language active."""
    translation.deactivate()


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
    postgres = pytestconfig.stash.get(POSTGRES, None)
    database = {"DATABASE_URL": postgres.new_database()} if postgres else {}
    # Only this first one has to migrate, and to compress the static files.
    with Server(tmp_path_factory.mktemp("first-site"), **database) as first:
        first.terminate()

    def new_server(**settings):
        if postgres:
            settings.setdefault("DATABASE_URL", postgres.new_database(database["DATABASE_URL"]))
        data_dir = tmp_path_factory.mktemp("site")
        shutil.copytree(
            first.data_dir, data_dir, ignore=shutil.ignore_patterns("*.log"), dirs_exist_ok=True
        )
        return Server(data_dir, **settings)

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


@pytest.fixture
def site(db, time_machine):
    """Rooms in this process, with seeded deals and a clock that only the test turns."""
    time_machine.move_to(datetime(2030, 1, 1, tzinfo=UTC), tick=False)
    seed_this_process(1)  # Some tests rely on these very deals.
    return Site(time_machine)
