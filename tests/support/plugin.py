"""The tests' options, and their environment, which is set up before Django reads it."""

import gc
import os
import shlex
import tempfile

import pytest

from tests.support.quick import is_quick
from tests.support.seeds import SEED_FILE
from tests.support.services import Postgres

pytest_plugins = ["tests.support.lanes"]

SITE_SETTINGS = ("BSPOKER_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
POSTGRES = pytest.StashKey[Postgres]()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only what needs no second process")
    parser.addoption("--seed", type=int, default=0, help="another one gives other deals")
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL in place of SQLite")
    parser.addoption("--stories", type=int, default=4, help="for each kind of room, in any order")
    parser.addoption("--faults", type=int, default=0, help="random faults for a long cluster run")


def pytest_configure():
    from django.conf import settings

    gc.set_threshold(50_000)  # Less than half the time in collections.
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # For speed.
    settings.STATIC_ROOT.mkdir(parents=True, exist_ok=True)


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        config.hook.pytest_deselected(items=[test for test in items if not is_quick(test)])
        items[:] = filter(is_quick, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        command = ["scripts/test", item.nodeid, f"--seed={item.config.option.seed}"]
        command += ["--postgres"] if item.config.option.postgres else []
        report.sections.append(("To run it again with the same deals", shlex.join(command)))
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config, args):
    # A developer's own settings must not point the tests at real data.
    for name in [name for name in os.environ if name.startswith(SITE_SETTINGS)]:
        del os.environ[name]
    data_dir = tempfile.TemporaryDirectory(prefix="bspoker-tests-")
    early_config.add_cleanup(data_dir.cleanup)
    os.environ["BSPOKER_DATA_DIR"] = data_dir.name
    seed_file = tempfile.NamedTemporaryFile(prefix="bspoker-seed-")  # noqa: SIM115
    early_config.add_cleanup(seed_file.close)
    os.environ[SEED_FILE] = seed_file.name
    if "--postgres" in args:
        try:
            postgres = early_config.stash[POSTGRES] = Postgres()
        except (pytest.skip.Exception, pytest.fail.Exception) as absence:
            print(f"Not testing on PostgreSQL. {absence}", flush=True)
            raise SystemExit(isinstance(absence, pytest.fail.Exception)) from None
        early_config.add_cleanup(postgres.close)
        os.environ["DATABASE_URL"] = postgres.url()
    return (yield)
