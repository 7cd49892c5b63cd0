"""What a socket may send, and leave unread."""

import socket
import time
from contextlib import suppress

import pytest
from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactor
from websockets.exceptions import ConnectionClosed

from config.server.bounded_socket import MOST_FRAMES_A_SECOND, MOST_UNREAD_BYTES, BoundedSocket
from tests.support.client import start_pair
from tests.support.raw import begin_request, handshake_headers

FRAME = b"x" * 25_000
# Masked with zeros. A control frame, which the game's own limit on frames never sees.
EMPTY_PING = b"\x89\x80\0\0\0\0"
EMPTY_PONG = b"\x8a\x00"


@pytest.fixture
def connected():
    """The protocol on Twisted's own transport, with no event loop to write anything out."""
    ours, theirs = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 100_000)
    protocol = BoundedSocket()
    protocol.transport = transport = Connection(ours, protocol, MemoryReactor())
    transport.connected, transport.was_dropped = True, False
    transport.abortConnection = lambda: setattr(transport, "was_dropped", True)
    vars(protocol).update(send_queue=[], state=None, logOctets=False, peer="")
    with ours, theirs:
        theirs.setblocking(False)
        yield protocol, theirs


def test_a_burst_of_any_size_does_not_drop_a_client_that_reads(connected):
    protocol, client = connected
    for _ in range(200):
        protocol.sendData(FRAME)
        with suppress(BlockingIOError):
            client.recv(1_000_000)
    assert not protocol.transport.was_dropped


def test_a_client_that_does_not_read_is_dropped_once_the_kernel_takes_no_more(connected):
    protocol, client = connected
    written = 0
    while not protocol.transport.was_dropped:
        assert written < 1_000_000
        protocol.sendData(FRAME)
        written += len(FRAME)
    unsent = written - len(client.recv(1_000_000))
    assert MOST_UNREAD_BYTES < unsent <= MOST_UNREAD_BYTES + len(FRAME)


def test_a_flood_of_tiny_frames_is_read_slowly_while_another_table_plays(server):
    flooder, _ = start_pair(server)
    mover, other = start_pair(server)
    line = f"GET /ws/rooms/{flooder.state['code']}/"
    headers = handshake_headers() | flooder.program.headers
    pings = 2 * MOST_FRAMES_A_SECOND
    began = time.monotonic()
    with begin_request(server, line, headers) as flood:
        received = flood.recv(1_000_000)
        flood.sendall(EMPTY_PING * pings)
        mover.move("pair:K")
        while received.count(EMPTY_PONG) < pings:
            received += flood.recv(1_000_000)
    assert time.monotonic() - began >= 1
    assert other.move("bs")["reveal"]["bid"] == "pair:K"


def test_a_frame_over_a_mebibyte_closes_its_own_socket_only(server):
    mover, other = start_pair(server)
    with suppress(ConnectionClosed):
        other.connection.send("x" * 2_000_000)
    assert other.close_code() in (1009, None)
    assert mover.move("pair:K")["turn"] == 1
