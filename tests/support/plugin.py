"""Sets the environment up before Django reads it. `--postgres` runs the tests on PostgreSQL."""

import os
import tempfile

import pytest

from tests.support.services import Postgres

SITE_SETTINGS = ("BSPOKER_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
POSTGRES = pytest.StashKey[Postgres]()


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL in place of SQLite")
    parser.addoption("--faults", type=int, default=0, help="random faults for a long cluster run")


def pytest_configure():
    from django.conf import settings

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # For speed.
    settings.STATIC_ROOT.mkdir(parents=True, exist_ok=True)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config, args):
    # A developer's own settings must not point the tests at real data.
    for name in [name for name in os.environ if name.startswith(SITE_SETTINGS)]:
        del os.environ[name]
    data_dir = tempfile.TemporaryDirectory(prefix="bspoker-tests-")
    early_config.add_cleanup(data_dir.cleanup)
    os.environ["BSPOKER_DATA_DIR"] = data_dir.name
    if "--postgres" in args:
        try:
            postgres = early_config.stash[POSTGRES] = Postgres()
        except (pytest.skip.Exception, pytest.fail.Exception) as absence:
            print(f"Not testing on PostgreSQL. {absence}", flush=True)
            raise SystemExit(isinstance(absence, pytest.fail.Exception)) from None
        early_config.add_cleanup(postgres.close)
        os.environ["DATABASE_URL"] = postgres.url()
    return (yield)
