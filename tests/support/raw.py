"""Requests and frames as bytes, for what a well-behaved client library will not send."""

import base64
import os
import socket
from http.client import HTTPResponse

from tests.support.waiting import PATIENCE

CHUNKED = {"Transfer-Encoding": "chunked"}


def begin_request(server, line, headers):
    """Sends a request's head, and gives the open connection."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    fields = {"Host": f"127.0.0.1:{server.port}"} | headers
    lines = [f"{line} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    connection.sendall("\r\n".join([*lines, "", ""]).encode())
    return connection


def handshake_headers():
    return {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": base64.b64encode(os.urandom(16)).decode(),
    }


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def read_answer(connection):
    """Its status and its body."""
    with HTTPResponse(connection) as answer:
        answer.begin()
        return answer.status, answer.read()
