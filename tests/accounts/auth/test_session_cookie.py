"""Our own cookie, and the `sessionid` of the first release or of another site on the host."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.players.visits import record_visit
from tests.support.people import new_guest, player_id, sign_up

ANOTHER_SITES = "k" * 32
YEAR = timedelta(days=365)


def browser_with(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def test_sessionid_is_left_to_other_sites(site):
    client, _guest = new_guest("Ann")
    assert "sessionid" not in client.cookies


def test_another_sites_cookie_costs_no_seat_and_is_never_changed(site):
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


def test_sessionid_is_never_written_and_opens_nothing_after_a_sign_up(site):
    first, guest = new_guest("Ann")
    key = first.cookies["bspoker_session"].value
    client = browser_with(sessionid=key)
    sign_up(client, "ann")
    assert player_id(client) == guest.pk
    assert client.cookies["sessionid"].value == key
    assert player_id(browser_with(sessionid=key)) is None


@pytest.mark.parametrize("first_back", ["a page", "the socket of an open tab"])
def test_a_guests_cookie_and_session_last_a_year_from_their_last_page(site, first_back):
    client, guest = new_guest("Ann")
    site.be_down_for(timedelta(days=300).total_seconds())
    if first_back != "a page":
        record_visit(guest, guest.address)
    assert client.get("/").cookies["bspoker_session"]["max-age"] == YEAR.total_seconds()
    assert Session.objects.get().expire_date == timezone.now() + YEAR
    site.be_down_for(YEAR.total_seconds() - 1)
    assert player_id(client) == guest.pk


def test_a_page_within_the_hour_does_not_store_the_session_again(site):
    client, _guest = new_guest("Ann")
    site.be_down_for(3599)
    assert "bspoker_session" not in client.get("/").cookies


def test_a_late_request_with_the_cookie_from_before_a_sign_up_does_not_delete_the_new_one(site):
    client, _guest = new_guest("Ann")
    late = browser_with(bspoker_session=client.cookies["bspoker_session"].value)
    sign_up(client, "ann")
    assert "bspoker_session" not in late.get("/").cookies
