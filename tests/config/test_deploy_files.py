import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.programs import find, require
from tests.support.server import ROOT, site_environment

DEPLOY = ROOT / "deploy"


def test_systemd_accepts_the_units(tmp_path):
    for unit in [*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")]:
        text = unit.read_text().replace("/opt/bspoker/venv/bin", str(Path(sys.executable).parent))
        (tmp_path / unit.name).write_text(text)
    units = ["./bspoker@8001.service", "./bspoker-backup.service", "./bspoker-backup.timer"]
    verify = [require("systemd-analyze"), "verify", "--recursive-errors=no", *units]
    done = subprocess.run(verify, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "bspoker" in done.stderr) == (0, False), done.stderr


def test_compose_accepts_its_file_and_asks_for_what_is_missing(tmp_path):
    deploy = shutil.copytree(DEPLOY, tmp_path / "deploy")
    compose = [find("docker") or "false", "compose"]
    if subprocess.run([*compose, "version"], capture_output=True).returncode:
        compose = [require("docker-compose")]

    def config(settings):
        (deploy / ".env").write_text(settings)
        return subprocess.run(
            [*compose, "config"], cwd=deploy, env=site_environment(), capture_output=True, text=True
        )

    done = config("BSPOKER_SITE_URL=https://example.org\nPOSTGRES_PASSWORD=secret\n")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("postgres://bspoker:secret@postgres/bspoker") == 2
    assert "set it in deploy/.env" in config("").stderr
