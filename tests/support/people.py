"""People with cookies: in this process, and against a real server."""

import html
import re

import httpx
from django.apps import apps
from django.test import Client

from tests.support.client import Socket
from tests.support.server import LAUNCHER
from tests.support.waiting import PATIENCE

PASSWORD = "a fine long password"
# A server's `command`, for tests that would spend most of their time on hashing passwords.
BSPOKER_WITH_CHEAP_HASHES = [*LAUNCHER, "--cheap-hashes"]


def new_guest(name, address="127.0.0.1"):
    """A test client, and the guest that it has become."""
    client = Client(REMOTE_ADDR=address)
    assert client.post("/name", {"name": name}).status_code == 302
    return client, apps.get_model("accounts.Player").objects.latest("pk")


def sign_up(client, username):
    response = client.post("/accounts/signup/", {"username": username, "password1": PASSWORD})
    assert response.status_code == 302, response.text


def log_in(client, username, password=PASSWORD):
    return client.post("/accounts/login/", {"login": username, "password": password}, follow=True)


def delete_account(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert client.post("/accounts/delete/").url == "/"


def player_id(client):
    return client.get("/api/me").json().get("id")


class Person:
    """Keeps cookies and fills in forms, as a browser would."""

    def __init__(self, server):
        self.server = server
        self.http = httpx.Client(
            base_url=server.url, follow_redirects=True, timeout=PATIENCE, trust_env=False
        )
        self.get("/")

    def get(self, path):
        return self.http.get(path)

    def post(self, path, **fields):
        return self.http.post(
            path, data=fields, headers={"X-CSRFToken": self.http.cookies["csrftoken"]}
        )

    def sign_up(self, username, **fields):
        page = self.post("/accounts/signup/", username=username, password1=PASSWORD, **fields)
        assert page.url.path == "/", page.text
        return self

    def log_in(self, username, password=PASSWORD):
        page = self.post("/accounts/login/", login=username, password=password)
        assert page.url.path == "/", page.text
        return self

    def play_bots(self):
        return self.post("/play/bots", bots=1).url.path.rsplit("/", 1)[1]

    def open(self, path, server=None, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = (server or self.server).url
        return Socket(url + path, {"Cookie": cookies}, **({"origin": url} | options))

    def connect(self, code, server=None):
        socket = self.open(f"/ws/rooms/{code}/", server)
        assert socket.receive()["type"] == "state", socket.frames
        return socket


def link_in(text, containing):
    return html.unescape(re.search(rf'[^\s"<>]*{containing}[^\s"<>]*', text)[0])
