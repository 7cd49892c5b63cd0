"""A request's body is read whole, up to its limit, before the request takes a place in a lane."""

import asyncio
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.web import api
from config.server.answers import is_api, send_refusal
from rooms.core.sockets.base import Application, Receive, Scope, Send

MOST_BODY_BYTES: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE


class WholeBodies:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            unread = [{"type": "http.request", "body": await _read_body(scope, receive)}]
        except RequestAborted:
            return
        except RequestDataTooBig:
            await send_refusal(scope, send, lambda: _too_large(scope))
            return

        async def receive_again() -> Any:
            if unread:
                return unread.pop()
            # Django cancels a request whose client has gone, which would leave a form half done.
            if scope["method"] == "POST":
                await asyncio.Event().wait()  # Until Django has answered, and cancels this.
            return await receive()

        await self.application(scope, receive_again, send)


async def _read_body(scope: Scope, receive: Receive) -> bytes:
    if int(dict(scope["headers"]).get(b"content-length", 0)) > MOST_BODY_BYTES:
        raise RequestDataTooBig
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise RequestAborted
        body += message.get("body", b"")
        if len(body) > MOST_BODY_BYTES:
            raise RequestDataTooBig
        if not message.get("more_body"):
            return bytes(body)


def _too_large(scope: Scope) -> Refusal:
    # A form gets 400, as from Django's own check of its size.
    limit, status = (api.MOST_BYTES, 413) if is_api(scope) else (MOST_BODY_BYTES, 400)
    message = _("That is too large: the limit is %(size)d KB.") % {"size": limit // 1000}
    return Refusal("too_large", message, status)
