"""Mail over real SMTP, and sign-in through a mock provider, both on loopback."""

import json
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from aiosmtpd.controller import Controller

from tests.support.people import Person, link_in
from tests.support.waiting import PATIENCE, free_port


class Inbox:
    def __init__(self):
        self.mail = Queue()
        self.smtp = Controller(self, hostname="127.0.0.1", port=free_port(), ready_timeout=PATIENCE)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mail.put(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def link(self, containing):
        return link_in(self.mail.get(timeout=PATIENCE).get_content(), containing)


class Provider(BaseHTTPRequestHandler):
    """The least of OpenID Connect: it signs one person in, with no questions."""

    def do_GET(self):
        base, url = f"http://{self.headers['Host']}", urlsplit(self.path)
        if url.path == "/authorize":
            asked = dict(parse_qsl(url.query))
            back = f"{asked['redirect_uri']}?{urlencode({'code': 'c', 'state': asked['state']})}"
            self.answer(302, {}, Location=back)
        elif url.path == "/userinfo" and self.headers["Authorization"] == "Bearer t":
            self.answer(200, {"sub": "42", "preferred_username": "from_provider"})
        else:
            ends = {"authorization": "authorize", "token": "token", "userinfo": "userinfo"}
            self.answer(
                200, {f"{k}_endpoint": f"{base}/{v}" for k, v in ends.items()} | {"issuer": base}
            )

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(200, {"access_token": "t", "token_type": "Bearer"})

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as provider:
        threading.Thread(target=provider.serve_forever).start()
        yield f"http://127.0.0.1:{provider.server_port}"
        provider.shutdown()


def test_an_address_is_verified_and_a_password_reset_by_mail(start_server):
    inbox = Inbox()
    server = start_server(EMAIL_URL=f"smtp://127.0.0.1:{inbox.smtp.port}")
    inbox.smtp.start()
    try:
        ann = Person(server).sign_up("ann", email="ann@example.org")
        ann.post(inbox.link("/confirm-email/"))
        assert "Verified" in ann.get("/accounts/email/").text

        forgetful = Person(server)
        assert "/accounts/password/reset/" in forgetful.get("/accounts/login/").text
        forgetful.post("/accounts/password/reset/", email="ann@example.org")
        link = inbox.link("/reset/key/")
    finally:
        inbox.smtp.stop()
    new = "another fine password"
    forgetful.post(str(forgetful.get(link).url), password1=new, password2=new)
    Person(server).log_in("ann", new)
    assert "invalid" in Person(server).get(link).text

    page = forgetful.post("/accounts/password/reset/", email="ann@example.org")
    assert "could not be sent" in page.text


def test_a_guest_signs_up_and_later_logs_in_through_openid_connect(start_server, provider, server):
    secrets = {
        f"BSPOKER_{name}_{part}": "x"
        for name in ("OIDC", "GOOGLE", "DISCORD")
        for part in ("CLIENT_ID", "SECRET")
    }
    site = start_server(BSPOKER_OIDC_URL=provider, BSPOKER_OIDC_NAME="Club login", **secrets)
    guest = Person(site)
    guest.post("/name", name="Zoë")
    page, plain_page = (
        guest.get("/accounts/login/").text,
        Person(server).get("/accounts/login/").text,
    )
    for name in ("Club login", "Google", "Discord"):
        assert name in page
        assert name not in plain_page

    start = link_in(page, "/oidc/sso/login/")
    guest.post(str(guest.post(start).url), username="zoe")
    elsewhere = Person(site)
    elsewhere.post(start)
    assert elsewhere.get("/api/me").json() == guest.get("/api/me").json()
    assert elsewhere.get("/api/me").json()["name"] == "Zoë"
    assert "has been deleted" in elsewhere.post("/accounts/delete/").text
