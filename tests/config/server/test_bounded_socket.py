"""What a socket may send, and leave unread."""

import ast
import inspect
import socket
import time
from contextlib import suppress

import pytest
from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactor
from websockets.exceptions import ConnectionClosed

from config.server.bounded_socket import (
    DEBUG_FORMATTERS,
    MOST_FRAMES_A_SECOND,
    MOST_UNREAD_BYTES,
    BoundedSocket,
)
from tests.cluster.faults import HEAVY_NAME
from tests.support.client import Program, start_pair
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


def test_frames_keep_their_order_when_only_part_of_one_is_written_at_once(connected):
    protocol, client = connected
    frames, received = [bytes([number]) * 70_000 for number in range(5)], b""
    for frame in frames:
        protocol.sendData(frame)
    while len(received) < 350_000:
        received += client.recv(1_000_000)
        protocol.transport.doWrite()
    assert received == b"".join(frames)


@pytest.mark.parametrize("module", DEBUG_FORMATTERS)
def test_autobahn_formats_with_what_we_replace_and_only_for_its_log(module):
    def formatters_in(node):
        names = (each.id for each in ast.walk(node) if isinstance(each, ast.Name))
        return [name for name in names if name in DEBUG_FORMATTERS[module]]

    tree = ast.parse(inspect.getsource(module))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    logged = [n for c in calls if ".log." in ast.unparse(c.func) for n in formatters_in(c)]
    assert set(logged) == set(DEBUG_FORMATTERS[module])
    assert len(formatters_in(tree)) - len(logged) <= 1  # `Timings.__str__`, which we never call.


def test_a_burst_of_chat_in_a_room_of_long_names_drops_nobody(server):
    programs = [Program(server, HEAVY_NAME) for _ in range(22)]
    code = programs[0].create_room()
    for number, program in enumerate(programs):
        assert program.post(f"/api/rooms/{code}/{'join' if number < 7 else 'watch'}").is_success
    sockets = [program.connect(code) for program in programs[:8]]
    for line in range(8):
        for each in sockets:
            each.send("chat", text=f"{line} {'👋' * 100}", id=line)
    for each in sockets:
        assert [each.next("ack", "error")["type"] for _ in range(8)] == ["ack"] * 8
    for each in sockets:
        each.do("ping")
        each.close()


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
