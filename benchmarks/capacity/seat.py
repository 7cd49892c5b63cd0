"""One player's socket. It pings, reconnects and resends as static/js/lib/socket.js does."""

import asyncio
import random
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from urllib.parse import urlsplit

import msgspec

from benchmarks.capacity.wire import Wire

PING_SECONDS = 10
FIRST_RETRY_SECONDS = 0.2
LONGEST_RETRY_SECONDS = 2


class You(msgspec.Struct, frozen=True):
    seat: int | None = None
    can_call: bool = False
    lowest_raise: str | None = None


class Frame(msgspec.Struct):
    """The few fields that a scripted player reads."""

    type: str
    id: str | None = None
    message: str = ""
    phase: str = ""
    game: str | None = None
    turn: int = -1
    to_move: int | None = None
    you: You = You()


_read_frame = msgspec.json.Decoder(Frame).decode


class Seat:
    def __init__(self, url: str, headers: Mapping[str, str], on_news: Callable[[], None]) -> None:
        self._url, self._headers, self._on_news = url, headers, on_news
        self._wire = Wire(url, self._receive)
        self._failures = 0
        # None while it is away from the table.
        self.state: Frame | None = None
        self.state_bytes = 0
        self.unacked: dict[str, object] | None = None
        self.refusal = ""

    @property
    def is_to_move(self) -> bool:
        return self.state is not None and self.state.to_move == self.state.you.seat

    async def stay(self) -> None:
        while True:
            wire = self._wire = Wire(self._url, self._receive)
            try:
                with suppress(OSError):
                    if self._failures:
                        await _ask_if_up(self._url)
                    await wire.open(self._headers)
                    if self.unacked:
                        wire.send(**self.unacked)
                    await _ping_until_closed(wire)
            finally:
                wire.close()
                self.state = None
            longest = min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2**self._failures)
            self._failures += 1
            await asyncio.sleep(random.uniform(longest / 2, longest))

    def send(self, **frame: object) -> None:
        self.unacked = frame
        self._wire.send(**frame)

    def _receive(self, data: bytes) -> None:
        frame = _read_frame(data)
        if frame.type == "state":
            self.state, self.state_bytes, self._failures = frame, len(data), 0
        elif frame.type == "ack":
            self.unacked = None
        elif frame.type == "error":
            self.refusal = frame.message
        self._on_news()


async def _ask_if_up(socket_url: str) -> None:
    """After losing its socket, a page opens another only once a request is answered."""
    address = urlsplit(socket_url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    with closing(writer):
        writer.write(f"GET /up HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
        if not await reader.readline():
            raise ConnectionError("There was no answer.")


async def _ping_until_closed(wire: Wire) -> None:
    # Pages are opened at all times, so their pings do not come together.
    wait = random.uniform(0, PING_SECONDS)
    while not wire.closed.is_set():
        wire.send(type="ping")
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                await wire.closed.wait()
        wait = PING_SECONDS
