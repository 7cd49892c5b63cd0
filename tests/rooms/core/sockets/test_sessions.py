"""Pages and sockets read the same sessions, whatever a cookie holds."""

import pytest
from django.contrib.sessions.backends.db import SessionStore as DjangoSessionStore

from accounts.auth.sessions import SessionStore
from tests.support.client import Socket, http
from tests.support.people import Person


@pytest.mark.parametrize("key", [r'"abcd\000efghijk"', r'"abcd\351efghijk"', "%s" * 16, "a" * 500])
@pytest.mark.parametrize("name", ["bspoker_session", "sessionid"])
def test_an_odd_session_key_is_a_stranger(server, name, key):
    cookie = {"Cookie": f"{name}={key}"}
    assert http.get(server.url, headers=cookie).status_code == 200
    assert Socket(f"{server.url}/ws/queue/", cookie).receive()["code"] == "unauthenticated"


@pytest.mark.parametrize(
    "cookies",
    [
        "sessionid={key}",
        "bspoker_session={key}; sessionid=fromanothersite",
        "bspoker_session=sessionthatisgone; sessionid={key}",
    ],
)
def test_a_socket_finds_the_session_under_either_name(server, cookies):
    person = Person(server)
    code = person.play_bots()
    cookie = {"Cookie": cookies.format(key=person.http.cookies["bspoker_session"])}
    assert Socket(f"{server.url}/ws/rooms/{code}/", cookie).receive()["type"] == "state"


def test_a_session_that_django_stored_is_read_until_it_expires(db):
    stored = DjangoSessionStore()
    stored["guest"] = [1, 0]
    stored.save()
    assert SessionStore(stored.session_key)["guest"] == [1, 0]
    stored.set_expiry(-1)
    stored.save()
    assert "guest" not in SessionStore(stored.session_key)


def test_a_client_cannot_choose_its_session_key(db):
    session = SessionStore("chosenbytheclient")
    session["guest"] = [1, 0]
    session.save()
    assert session.session_key != "chosenbytheclient"
