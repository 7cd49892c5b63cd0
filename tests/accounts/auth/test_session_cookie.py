"""Our own cookie, and the `sessionid` of the first release or of another site on the host."""

from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from rooms.models import Heartbeat
from tests.support.people import new_guest, player_id, sign_up

ANOTHER_SITES = "k" * 32


@pytest.fixture
def old_worker(site):
    Heartbeat.objects.create(pk=uuid4(), beat_at=timezone.now(), generation=1)


def browser_with(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def test_sessionid_is_left_to_other_sites(site):
    client, _guest = new_guest("Ann")
    assert "sessionid" not in client.cookies


def test_another_sites_cookie_costs_no_seat_and_is_never_changed(old_worker):
    client, guest = new_guest("Ann")
    client.cookies["sessionid"] = ANOTHER_SITES
    assert player_id(client) == guest.pk
    sign_up(client, "ann")
    client.post("/accounts/logout/")
    assert player_id(client) is None
    client.post("/name", {"name": "Bo"})
    assert client.cookies["sessionid"].value == ANOTHER_SITES


def test_a_released_cookie_is_given_our_name_at_its_first_visit(site):
    first, guest = new_guest("Ann")
    client = browser_with(sessionid=first.cookies["bspoker_session"].value)
    client.get("/")
    client.cookies["sessionid"] = ANOTHER_SITES
    assert player_id(client) == guest.pk


def test_while_an_old_worker_runs_its_cookie_follows_ours(old_worker):
    client, guest = new_guest("Ann")
    sign_up(client, "ann")
    cookie = client.cookies["sessionid"]
    assert cookie["httponly"]
    assert player_id(browser_with(sessionid=cookie.value)) == guest.pk
    client.post("/accounts/logout/")
    assert client.cookies["sessionid"].value == ""


def test_a_late_request_with_the_cookie_from_before_a_sign_up_does_not_delete_the_new_one(site):
    client, _guest = new_guest("Ann")
    late = browser_with(bspoker_session=client.cookies["bspoker_session"].value)
    sign_up(client, "ann")
    assert "bspoker_session" not in late.get("/").cookies
