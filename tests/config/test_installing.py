"""The ways to get a running site, each from a fresh copy of the source."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.installs import UV, assert_serves_the_whole_site
from tests.support.programs import require
from tests.support.server import ROOT, Server
from tests.support.waiting import is_listening, wait_until

OLDER_PIN = "idna==3.10"


@pytest.fixture
def checkout(tmp_path):
    git, copy = require("git"), tmp_path / "checkout"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "uv.lock"))
    shutil.copy(ROOT / ".gitignore", copy)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        subprocess.run([git, *arguments], cwd=copy, check=True, capture_output=True)
    return copy


def test_scripts_run_needs_only_python_and_installs_what_is_locked(checkout, tmp_path):
    lock = checkout / "constraints.txt"
    lock.write_text(re.sub(r"(?m)^idna==.*", OLDER_PIN, lock.read_text()))
    tools = tmp_path / "bin"
    tools.mkdir()
    (tools / "python3").symlink_to(os.path.realpath(sys.executable))
    (tools / "dirname").symlink_to(require("dirname"))
    server = Server(tmp_path / "data", command=[checkout / "scripts" / "run"], PATH=tools)
    server.subcommand = []
    with server:
        assert f"BS Poker is at {server.url}/\n" in server.log
        assert_serves_the_whole_site(server)
    assert (checkout / ".tools" / "bin" / "uv").exists()
    freeze = [UV, "pip", "freeze", "-q", "--exclude-editable", "--python", checkout / ".venv"]
    installed = subprocess.check_output(freeze, text=True).split()
    assert OLDER_PIN in installed
    assert set(installed) <= set(lock.read_text().split())
    offline = server.environment | {"UV_OFFLINE": "1", "UV_NO_CACHE": "1"}
    assert server.run("--version", env=offline).returncode == 0


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_whole_site(checkout, tmp_path, source):
    venv, package = tmp_path / "venv", f"git+{checkout.as_uri()}"
    if source == "wheel":
        subprocess.run([UV, "build", "-q", "--wheel", "-o", tmp_path, checkout], check=True)
        [package] = tmp_path.glob("*.whl")
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, venv], check=True)
    subprocess.run([UV, "pip", "install", "-q", "--python", venv, package], check=True)
    shutil.rmtree(checkout)
    with Server(tmp_path / "data", command=[venv / "bin" / "bspoker"]) as server:
        assert_serves_the_whole_site(server)


def test_runserver_works_in_the_checkout(tmp_path):
    server = Server(tmp_path)
    command = [sys.executable, "manage.py", "runserver", "--noreload", str(server.port)]
    with subprocess.Popen(command, cwd=ROOT, env=server.environment) as process:
        try:
            wait_until(lambda: is_listening(server.port), "runserver to start", seconds=90)
            assert_serves_the_whole_site(server)
        finally:
            process.kill()
