"""Requests take turns, so that a burst of them cannot use up the connections that moves need.

A lane serves a few requests at once. Each slow kind has its own, and so holds up only its kind.
"""

import asyncio
import re
import time

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal, Unavailable
from config.server.answers import send_refusal, site_path
from config.server.logs import warn_once_a_minute
from rooms.core.sockets.base import Application, Receive, Scope, Send
from rooms.core.worker.worker import worker

LONGEST_WAIT_SECONDS = 30
# The first that matches "METHOD /path" takes the request. Their widths are in `settings.LANES`.
LANE_PATTERNS = {
    "mail": r"POST /accounts/(password/reset|email)/$",
    "sign-up": r"POST /accounts/(3rdparty/)?signup/$",
    "providers": r"\S+ /accounts/(oidc|google|discord)/",
    "accounts": r"\S+ /accounts/",
    "review": r"\S+ .*/review(/|$)",
    "puzzles": r"\S+ /(puzzles/[^/]+/\d|games/[^/]+/mistakes/)",
    "healthz": r"\S+ /healthz$",
    "other": r"",
}


class Lanes:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.lanes = {name: asyncio.Semaphore(width) for name, width in settings.LANES.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = site_path(scope)
        if path.startswith("/static/"):
            await self.application(scope, receive, send)
            return
        name = lane_for(scope["method"], path)
        lane = self.lanes[name]
        came_at = time.monotonic()
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                await lane.acquire()
        except TimeoutError:
            warn_once_a_minute(f"Requests are refused, as the '{name}' lane is full.")
            await send_refusal(scope, send, _busy)
            return
        try:
            # In an outage, each request in a long line would take seconds to fail by itself.
            is_line_slow = time.monotonic() - came_at > 1
            if is_line_slow and name != "healthz" and worker.has_database_trouble():
                await send_refusal(scope, send, Unavailable)
            else:
                await self.application(scope, receive, send)
        finally:
            lane.release()


def lane_for(method: str, path: str) -> str:
    request = f"{method} {path}"
    return next(name for name, pattern in LANE_PATTERNS.items() if re.match(pattern, request))


def _busy() -> Refusal:
    return Refusal("busy", _("The server is too busy just now. Try again."), 503, retry_after=5)
