"""Requests take turns, so that a burst of them cannot use up the connections that moves need."""

import asyncio

from django.conf import settings

from rooms.sockets.base import Application, Receive, Scope, Send


class Lanes:
    """Slow kinds of request have lanes of their own, where they hold up only each other."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self.lanes = {name: asyncio.Semaphore(width) for name, width in settings.LANES.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].removeprefix(scope["root_path"])
        if path.startswith("/static/"):
            await self.application(scope, receive, send)
            return
        lane = next((part for part in path.split("/") if part in self.lanes), "other")
        async with self.lanes[lane]:
            await self.application(scope, receive, send)
