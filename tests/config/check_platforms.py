"""What docs/installing.md says of platforms. It downloads much, so it runs only when named."""

import os
import subprocess
import sys

import pytest

from tests.support.installs import UV, assert_serves_the_whole_site
from tests.support.programs import find
from tests.support.server import ROOT, Server

OLDEST_PYTHON, NEWEST_PYTHON = "3.11", "3.15"
LOCK = ROOT / "constraints.txt"
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
]


def uv(*arguments):
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "12.0", "UV_COMPILE_BYTECODE": "0"}
    done = subprocess.run([UV, "-q", *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(venv, python, *options):
    """Returns the installed `bspoker` command."""
    uv("venv", "--python", python, venv)
    uv("pip", "install", "--python", venv, *options, ROOT)
    return [venv / "bin" / "bspoker"]


@pytest.fixture
def newest_python(tmp_path):
    """From conda-forge if there is micromamba. Otherwise uv finds or fetches it."""
    if not (micromamba := find("micromamba")):
        return NEWEST_PYTHON
    prefix = tmp_path / "python"
    create = [micromamba, "create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge"]
    subprocess.run([*create, f"python={NEWEST_PYTHON}"], check=True)
    return prefix / "bin" / "python"


@pytest.mark.parametrize("python", [OLDEST_PYTHON, NEWEST_PYTHON])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_an_install_needs_no_compiler(platform, python):
    resolve = ["pip", "compile", "pyproject.toml", "--no-header", "--python", sys.executable]
    resolve += ["--constraints", LOCK, "--no-annotate"]
    resolve += ["--python-platform", platform, "--python-version", python]
    # Without a compiler, rjsmin installs its pure Python version.
    from_wheels = uv(*resolve, "--only-binary", ":all:", "--no-binary", "rjsmin")
    locked = {line.split()[0] for line in LOCK.read_text().splitlines()}
    assert set(from_wheels.split()) <= locked


def test_a_game_on_the_newest_python(tmp_path, newest_python):
    bspoker = install(tmp_path / "venv", newest_python, "--constraints", LOCK)
    with Server(tmp_path / "data", command=bspoker) as server:
        assert_serves_the_whole_site(server)


def test_a_game_on_the_lowest_versions_with_postgresql_and_redis(tmp_path, postgres, redis):
    bspoker = install(tmp_path / "venv", OLDEST_PYTHON, "--resolution", "lowest-direct")
    services = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with Server(tmp_path / "data", command=bspoker, **services) as server:
        assert_serves_the_whole_site(server)
        assert "Redis is" not in server.log


def test_a_game_on_the_older_libraries_that_macs_get(tmp_path):
    (older := tmp_path / "older.txt").write_text("autobahn==24.4.2\ncryptography==46.*\n")
    bspoker = install(tmp_path / "venv", sys.executable, "--override", older)
    with Server(tmp_path / "data", command=bspoker) as server:
        assert_serves_the_whole_site(server)


def test_without_a_postgresql_driver_sqlite_still_works(tmp_path):
    """As on Windows on ARM."""
    bspoker = install(tmp_path / "venv", sys.executable)
    uv("pip", "uninstall", "--python", tmp_path / "venv", "psycopg")
    with Server(tmp_path / "data", command=bspoker) as server:
        assert_serves_the_whole_site(server)
    on_postgresql = Server(tmp_path / "data", command=bspoker, DATABASE_URL="postgres:///poker")
    assert "Install PostgreSQL's client library" in on_postgresql.run("check").stderr
