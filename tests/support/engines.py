"""Firefox and WebKit as Debian ships them, which Playwright cannot drive."""

import base64
import itertools
import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress

import httpx
from websockets.sync.client import connect

from tests.support.browser import PHONE
from tests.support.programs import require
from tests.support.waiting import free_port, is_listening, wait_until

# A browser's first start on a busy machine is the slowest thing that it does.
PATIENCE = 120


class Engine:
    """One tab. A subclass has `open`, `reload`, `evaluate`, `perform` and `screenshot`."""

    def click_at(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        self.perform({"type": "pointer", "id": "mouse", "actions": [move, *press]})

    def type(self, text):
        keys = [{"type": each, "value": key} for key in text for each in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": keys})


class Firefox(Engine):
    """Over WebDriver BiDi."""

    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")
        self._ask("browsingContext.setViewport", **self._tab, viewport=PHONE)

    def open(self, url):
        self._ask("browsingContext.navigate", **self._tab, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", **self._tab, wait="complete")

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        answer = self._ask("script.evaluate", target=self._tab, **script)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, actions):
        self._ask("input.performActions", **self._tab, actions=[actions])

    def screenshot(self):
        return base64.b64decode(self._ask("browsingContext.captureScreenshot", **self._tab)["data"])

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE))
        if answer["type"] != "success":
            raise DriverError(answer)
        return answer["result"]


class WebKit(Engine):
    """Over classic WebDriver."""

    def __init__(self, client):
        self._client, self._session = client, "/session"
        self._session += "/" + self._ask("", capabilities={})["sessionId"]
        self._ask("/window/rect", **PHONE)

    def open(self, url):
        self._ask("/url", url=url)

    def reload(self):
        self._ask("/refresh")

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, actions):
        self._ask("/actions", actions=[actions])

    def screenshot(self):
        return base64.b64decode(self._client.get(f"{self._session}/screenshot").json()["value"])

    def _ask(self, path, **body):
        answer = self._client.post(self._session + path, json=body)
        if answer.is_error:
            raise DriverError(answer.text)
        return answer.json()["value"]


class DriverError(Exception):
    pass


@contextmanager
def firefox(home):
    port = free_port()
    command = [require("firefox-esr"), "--headless", "--profile", home]
    with _running([*command, f"--remote-debugging-port={port}"], home) as log:
        wait_until(lambda: "BiDi listening" in log.read_text(), "Firefox", PATIENCE)
        options = {"proxy": None, "max_size": None, "open_timeout": PATIENCE, "ping_interval": None}
        with connect(f"ws://127.0.0.1:{port}/session", **options) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(home):
    port = free_port()
    driver = [require("WebKitWebDriver"), f"--port={port}"]
    screen = [require("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    with (
        _running([*screen, *driver], home),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as to,
    ):
        wait_until(lambda: is_listening(port), "WebKit's driver", PATIENCE)
        yield WebKit(to)


@contextmanager
def _running(command, home):
    """In a process group of its own, so that its helpers end with it. Gives its log."""
    log = home / "browser.log"
    environment = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"}
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield log
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()
