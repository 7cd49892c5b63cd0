"""What the tests' own options promise."""

import shutil
import subprocess
import sys

from tests.support.client import start_pair
from tests.support.seeds import seed_servers
from tests.support.server import ROOT

SAMPLE = """
import subprocess
from importlib import import_module
import pytest

def helper():
    subprocess.run(["true"])

@pytest.fixture
def process():
    helper()

def test_plain(): pass
def test_by_a_helper(): helper()
def test_by_a_fixture(process): pass
def test_with_a_server(server): pass

def test_unseen():
    try:
        import_module("subprocess").run(["true"])
    except RuntimeError:
        pass
"""


def test_a_seed_decides_a_running_servers_deals(server):
    def hands(seed):
        seed_servers(seed)
        return [socket.state["you"]["hand"] for socket in start_pair(server, start_cards=5)]

    first, other, again = map(hands, ["one", "two", "one"])
    assert first == again
    assert first != other


def test_quick_lanes_share_the_tests_without_processes_and_fail_one_that_starts_any(tmp_path):
    folder = tmp_path / "tests"
    folder.mkdir()
    shutil.copy(ROOT / "tests" / "conftest.py", folder)
    (folder / "test_sample.py").write_text(SAMPLE)
    (folder / "test_taken.py").write_text("def test_in_the_other_lane(): pass")
    (tmp_path / "1").mkdir()
    options = ["--quick", f"--lanes={tmp_path}", "--seed=7"]
    paths = [f"--config-file={ROOT / 'pyproject.toml'}", f"--rootdir={tmp_path}", folder]
    command = [sys.executable, "-m", "pytest", *options, *paths]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout

    assert "2 passed, 3 deselected, 1 error" in said
    assert "scripts/test tests/test_sample.py::test_unseen --seed=7" in said
