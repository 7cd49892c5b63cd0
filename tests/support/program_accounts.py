"""Program accounts, made through their page, and `bspoker connect` in a process of its own."""

import re
import subprocess
from contextlib import contextmanager

from tests.support.server import BSPOKER, site_environment
from tests.support.waiting import wait_until

OWN_PROGRAMS = "/accounts/programs/"


def token_on(page):
    shown = re.search(r'id="token"[^>]*>([^<]+)', page.text)
    return shown and shown[1]


@contextmanager
def connected(folder, url, bot, token):
    """Gives the process, whose `says(text)` waits for that output."""
    log = folder / "connect.log"
    environment = site_environment(BSPOKER_TOKEN=token, BSPOKER_DATA_DIR=folder, no_proxy="*")
    with log.open("w") as output:
        process = subprocess.Popen(
            [*BSPOKER, "connect", url, bot],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=output,
        )
    process.says = lambda text: wait_until(lambda: text in log.read_text(), repr(text))
    try:
        yield process
    finally:
        process.kill()
        process.wait()
        print(log.read_text())
    assert token not in log.read_text()
