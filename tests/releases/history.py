"""The releases, and installing one from this repository's history."""

import subprocess
import sys

from tests.support.programs import require
from tests.support.server import ROOT

# Oldest first. To add one, list it here and run `python -m tests.releases.make_data`.
RELEASES = ["f9700ea", "f1e8f3a"]
UV = ROOT / "scripts" / "uv"


def install(commit, folder):
    """Returns the release's `bspoker` command, which has libraries of its own."""
    source, venv = folder / f"{commit}.tar.gz", folder / "venv"
    archive = [require("git"), "archive", "--prefix=bspoker/", "--output", source, commit]
    subprocess.run(archive, cwd=ROOT, check=True)
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, venv], check=True)
    subprocess.run([UV, "pip", "install", "-q", "--python", venv, source], check=True)
    return [venv / "bin" / "bspoker"]
