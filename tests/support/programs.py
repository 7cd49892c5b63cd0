"""Finding the outside programs that some tests need."""

import os
import shutil
import sys
from pathlib import Path

import pytest

DEBIAN_PACKAGES = {
    "initdb": "postgresql",
    "systemd-analyze": "systemd",
    "msgmerge": "gettext",
    "xgettext": "gettext",
    "node": "nodejs npm",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb xauth",
}


def find(program):
    # Debian keeps PostgreSQL's server programs, and nginx, off an ordinary user's PATH.
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [Path(sys.executable).parent, *postgres, os.environ.get("PATH", ""), "/usr/sbin"]
    return shutil.which(program, path=os.pathsep.join(map(str, folders)))


def require(program):
    """The program's path. Without it the test is skipped, or in CI fails."""
    if path := find(program):
        return path
    return missing(f"{program} is missing: apt-get install {DEBIAN_PACKAGES.get(program, program)}")


def require_from_npm(file):
    """A file of node_modules/."""
    if (path := Path(__file__).parents[2] / "node_modules" / file).exists():
        return path
    return missing(f"node_modules/{file} is missing: scripts/install-tools needs Node.js and npm")


def missing(advice):
    if os.environ.get("CI"):
        pytest.fail(advice, pytrace=False)
    pytest.skip(advice)
