"""The sockets' addresses."""

from typing import Any

from django.urls import path, re_path

from rooms.core.sockets.base import Application, Receive, Scope, Send
from rooms.core.sockets.table import TableSocket
from rooms.core.worker.worker import worker
from rooms.meeting.presence.sockets import HomeSocket, SeekersSocket
from rooms.meeting.queue.sockets import QueueSocket
from rooms.meeting.queue.standby_socket import StandbySocket
from rooms.programs.sockets import ProgramSocket


def with_worker(application: Application) -> Application:
    """Under a server other than ours, the first request is what starts the worker."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        worker.start()
        await application(scope, receive, send)

    return serve


async def refuse_handshake(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


# Typed loosely, as Django's `path` expects views and Channels gives it applications.
_table: Any = TableSocket.as_asgi()
_queue: Any = QueueSocket.as_asgi()
_program: Any = ProgramSocket.as_asgi()
_standby: Any = StandbySocket.as_asgi()
_home: Any = HomeSocket.serve
_seekers: Any = SeekersSocket.serve
_nothing: Any = refuse_handshake

socket_patterns: list[Any] = [
    path("ws/rooms/<code>/", _table),
    path("ws/rooms/<code>/queue/", _standby),
    path("ws/queue/", _queue),
    path("ws/program/", _program),
    path("ws/home/", _home),
    path("ws/seekers/", _seekers),
    re_path("", _nothing),
]
