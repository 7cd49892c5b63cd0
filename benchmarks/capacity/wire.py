"""A WebSocket client with no task or queue of its own, as it shares the machine with the server."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri


class Wire(asyncio.Protocol):
    def __init__(self, url: str, on_frame: Callable[[bytes], None]) -> None:
        self._websocket = ClientProtocol(parse_uri(url))
        self._on_frame = on_frame
        self._transport: Any = None
        self._has_answered = asyncio.Event()
        self.closed = asyncio.Event()

    async def open(self, headers: Mapping[str, str]) -> None:
        address = self._websocket.uri
        await asyncio.get_running_loop().create_connection(lambda: self, address.host, address.port)
        handshake = self._websocket.connect()
        handshake.headers.update(headers)
        self._websocket.send_request(handshake)
        self._flush()
        await self._has_answered.wait()
        if self._websocket.state is not State.OPEN:
            raise ConnectionError("The handshake failed.")

    def send(self, **frame: object) -> None:
        if self._websocket.state is State.OPEN and not self.closed.is_set():
            self._websocket.send_text(msgspec.json.encode(frame))
            self._flush()

    def close(self) -> None:
        if self._transport:
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._websocket.receive_data(data)
        self._has_answered.set()
        for event in self._websocket.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._on_frame(bytes(event.data))
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        self._has_answered.set()
        self.closed.set()

    def _flush(self) -> None:
        if data := b"".join(self._websocket.data_to_send()):
            self._transport.write(data)
