"""Guests who have only a cookie, and so depend on the site's secret key."""

from tests.support.people import Person


def named_guest(server, name):
    guest = Person(server)
    guest.post("/name", name=name)
    return guest


def name_on(server, guest):
    """None if the server does not know them."""
    return guest.http.get(f"{server.url}/api/me").json().get("name")


def refusal_to_start(server):
    done = server.run("serve", "--port", "0", timeout=30)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr
