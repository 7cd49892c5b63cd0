"""Finding the outside programs that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

DEBIAN_PACKAGES = {
    "initdb": "postgresql",
    "systemd-analyze": "systemd",
    "npm": "nodejs npm",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb xauth",
}


def find(program):
    # Debian keeps PostgreSQL's server programs, and nginx, off an ordinary user's PATH.
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*map(str, postgres), os.environ.get("PATH", ""), "/usr/sbin"]
    return shutil.which(program, path=os.pathsep.join(folders))


def require(program):
    """The program's path. Without it the test is skipped, or in CI fails."""
    if path := find(program):
        return path
    return missing(f"{program} is missing: apt-get install {DEBIAN_PACKAGES.get(program, program)}")


def missing(advice):
    if os.environ.get("CI"):
        pytest.fail(advice, pytrace=False)
    pytest.skip(advice)
