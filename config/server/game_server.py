"""Daphne, with a worker's start, a graceful stop, and a cap on what a client may leave unread."""

import asyncio
import gc
import signal
from collections.abc import Callable
from typing import Any

from autobahn.websocket import protocol as autobahn_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop

from config.asgi import application
from rooms.worker.worker import worker

MOST_UNREAD_BYTES = 256 * 1024
# A full collection stops every table, so it is made rarer than by Python's 700, 10 and 10.
COLLECTION_THRESHOLDS = (1000, 10, 50)

# For every socket and every frame, autobahn dresses up a debug line that is then thrown away.
for _formatter in ("pformat", "hltype", "hlval"):
    setattr(autobahn_protocol, _formatter, lambda value, **_: value)


class SlowReaderGuard:
    """Twisted pauses a socket's producer when its buffer fills. We drop the socket instead:
    a client that comes back gets the whole state, and needs none of the backlog."""

    def __init__(self, transport: Any) -> None:
        self.transport = transport
        transport.bufferSize = MOST_UNREAD_BYTES
        transport.unregisterProducer()
        transport.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:  # noqa: N802
        self.transport.abortConnection()

    def resumeProducing(self) -> None:  # noqa: N802
        pass

    def stopProducing(self) -> None:  # noqa: N802
        pass


class GameServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            # After a restart, everyone knocks at once.
            endpoints=[f"{endpoint}:backlog=2048"],
            signal_handlers=False,
            ready_callable=self._on_ready,
            websocket_timeout=-1,
            # A sleeping phone never says goodbye; this notices it within half a minute.
            # Pages ping every 10 s, and so are spared these.
            ping_interval=12,
            ping_timeout=15,
        )
        self.on_listening = on_listening
        self.failure: str | None = None
        self.ports: list[Any] = []
        self.stopping: asyncio.Task[None] | None = None

    def listen_success(self, port: Any) -> None:
        self.ports.append(port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            SlowReaderGuard(protocol.transport)
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> Any:
        # Daphne's own expects every connection still to have an application.
        self.connections: dict[Any, dict[str, Any]] = {
            protocol: details
            for protocol, details in self.connections.items()
            if "application_instance" in details
        }
        return super().kill_all_applications()

    def _on_ready(self) -> None:
        # After the default of one second, a slow phone would lose the frame that says why.
        self.ws_factory.setProtocolOptions(closeHandshakeTimeout=10)
        gc.freeze()  # What has been loaded so far is here for good.
        gc.set_threshold(*COLLECTION_THRESHOLDS)
        twisted_loop.call_soon(worker.start)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: twisted_loop.call_soon_threadsafe(self._begin_stop))
        self.on_listening(self.ports[0].getHost().port)

    def _begin_stop(self) -> None:
        self.stopping = self.stopping or asyncio.ensure_future(self._drain_and_stop())

    async def _drain_and_stop(self) -> None:
        try:
            for port in self.ports:
                port.stopListening()
            await worker.stop()
            # Requests in hand get their answers, and sockets their close frames.
            for _ in range(30):
                if all("disconnected" in details for details in self.connections.values()):
                    break
                await asyncio.sleep(0.1)
        finally:
            self.stop()
