"""Outside services on loopback: a real SMTP server, a mock OpenID issuer, and faulty ones."""

import asyncio
import json
import socket
import threading
from contextlib import ExitStack, contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from urllib.parse import parse_qsl, urlencode, urlsplit

from aiosmtpd.controller import Controller

from tests.support.people import link_in
from tests.support.waiting import PATIENCE, free_port

PROFILE = {
    "sub": "42",
    "preferred_username": "from_provider",
    "name": "Zoltana Realname",
    "picture": "https://example.org/face.png",
    "email": "zoltana@example.org",
    "email_verified": True,
}


class Inbox:
    """Its port is closed, except inside `with inbox.listening()`."""

    def __init__(self):
        self.mail = Queue()
        self.port = free_port()
        self.recipient_answer = self.message_answer = "250 OK"
        # While this is clear, no recipient is answered.
        self.is_prompt = threading.Event()
        self.is_prompt.set()

    @contextmanager
    def listening(self, **options):
        smtp = Controller(self, "127.0.0.1", self.port, ready_timeout=PATIENCE, **options)
        smtp.start()
        try:
            yield self
        finally:
            smtp.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        await asyncio.to_thread(self.is_prompt.wait, PATIENCE)
        envelope.rcpt_tos.append(address)
        return self.recipient_answer

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.was_encrypted = session.ssl is not None
        if self.message_answer == "250 OK":
            self.mail.put(message_from_bytes(envelope.content, policy=policy.default))
        return self.message_answer

    def link(self, containing):
        return link_in(self.mail.get(timeout=PATIENCE).get_content(), containing)


class Issuer:
    """Its port is closed, except inside `with issuer.listening()`."""

    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    @contextmanager
    def listening(self, configuration=None, **endpoints):
        """Gives a list of the scopes that it is asked for."""
        with _serving(self.port, _OpenIdHandler) as server:
            server.configuration, server.endpoints, server.scopes = configuration, endpoints, []
            yield server.scopes


@contextmanager
def redirecting(location):
    """Gives its address, and a list of the headers of each request that it gets."""
    with _serving(0, _RedirectHandler) as server:
        server.location, server.requests = location, []
        yield f"http://127.0.0.1:{server.server_port}", server.requests


@contextmanager
def hanging(port):
    """Accepts connections, and says nothing. Gives a function that waits for the next one."""
    with ExitStack() as sockets:
        listener = sockets.enter_context(socket.create_server(("127.0.0.1", port)))
        listener.settimeout(PATIENCE)
        yield lambda: sockets.enter_context(listener.accept()[0])


@contextmanager
def _serving(port, handler):
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class _RedirectHandler(_Handler):
    protocol_version = "HTTP/1.1"  # A socket's client takes no other.

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self.headers)
        self.answer(307, "", Location=self.server.location, Connection="close")

    def do_POST(self):
        self.do_GET()


class _OpenIdHandler(_Handler):
    """The least of OpenID Connect: it signs one person in, with no questions."""

    def do_GET(self):
        base, url = f"http://{self.headers['Host']}", urlsplit(self.path)
        if url.path == "/authorize":
            asked = dict(parse_qsl(url.query))
            self.server.scopes.append(set(asked["scope"].split()))
            back = f"{asked['redirect_uri']}?{urlencode({'code': 'c', 'state': asked['state']})}"
            self.answer(302, "{}", Location=back)
        elif url.path == "/userinfo" and self.headers["Authorization"] == "Bearer t":
            self.answer(200, json.dumps(PROFILE))
        else:
            ends = {"authorization": "authorize", "token": "token", "userinfo": "userinfo"}
            working = {f"{k}_endpoint": f"{base}/{v}" for k, v in ends.items()} | {"issuer": base}
            self.answer(
                200, self.server.configuration or json.dumps(working | self.server.endpoints)
            )

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(200, json.dumps({"access_token": "t", "token_type": "Bearer"}))
