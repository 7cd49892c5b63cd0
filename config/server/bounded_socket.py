"""Daphne's WebSocket, with limits on what a client may send each second and leave unread."""

import asyncio
import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from config.server.front_door import warn_of_dropped_upgrade

MOST_UNREAD_BYTES = 256 * 1024
# Past either, the socket is not read for the rest of that second. Pings and fragments count.
MOST_BYTES_A_SECOND = 1024 * 1024
MOST_FRAMES_A_SECOND = 1000
# All that is read at once is parsed at once, while every other table waits.
READ_BYTES = 4096


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _second_ends_at = 0.0
    _bytes = _frames = 0

    def connectionMade(self) -> None:
        self.transport.unregisterProducer()  # The HTTP connection, which is done with.
        self.transport.bufferSize = READ_BYTES
        super().connectionMade()

    def dataReceived(self, data: bytes) -> None:
        if (now := time.monotonic()) >= self._second_ends_at:
            self._second_ends_at, self._bytes, self._frames = now + 1, 0, 0
        self._bytes += len(data)
        super().dataReceived(data)
        if self._bytes > MOST_BYTES_A_SECOND or self._frames > MOST_FRAMES_A_SECOND:
            self.transport.pauseProducing()
            loop = asyncio.get_running_loop()
            loop.call_later(self._second_ends_at - now, self.transport.resumeProducing)

    def onFrameBegin(self) -> None:
        self._frames += 1
        super().onFrameBegin()

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Drops a slow reader. When it comes back it gets the whole state, and needs no backlog."""
        super().sendData(data, *args, **kwargs)
        while (unsent := self._unsent_bytes()) > MOST_UNREAD_BYTES:
            # Twisted writes only between events, so the kernel may not have been offered these.
            self.transport.doWrite()
            if self._unsent_bytes() == unsent:
                self.transport.abortConnection()
                return

    def failHandshake(self, reason: str, *args: Any, **kwargs: Any) -> None:
        headers = getattr(self, "http_headers", None)
        if headers and "upgrade" not in headers.get("connection", "").lower():
            warn_of_dropped_upgrade()
        super().failHandshake(reason, *args, **kwargs)

    def onClose(self, *args: Any) -> None:
        if hasattr(self, "server"):  # Daphne's own raises after a handshake that failed.
            super().onClose(*args)

    def _unsent_bytes(self) -> int:
        # Twisted has no public count of these.
        transport = self.transport
        return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)
