"""What counts as the same form again, and who is given its answer."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from accounts.models import LastForm, Player
from accounts.web.last_form import ABANDONED_AFTER
from rooms.models import Room
from tests.support.people import PASSWORD, log_in, player_id, sign_up

FROM_A_PAGE = {"form_id": "random"}
SIGN_IN = FROM_A_PAGE | {"login": "ann", "password": PASSWORD}


@pytest.fixture
def browser(site, client):
    client.get("/")
    return client


def with_cookies_of(browser, *names):
    """Another client with these cookies, or with all: the browser before an answer came."""
    other = Client()
    other.cookies.load({name: browser.cookies[name].value for name in names or browser.cookies})
    return other


def test_a_program_that_reuses_a_pages_token_gets_a_room_each_time(site):
    program = Client(enforce_csrf_checks=True)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', program.get("/").text)[1]
    for _ in range(3):
        program.post("/rooms/new", {"csrfmiddlewaretoken": token})
    assert (Room.objects.count(), Player.objects.count()) == (3, 1)


def test_a_program_that_signs_in_and_out_and_in_again_is_signed_in(browser):
    sign_up(Client(), "ann")
    log_in(browser, "ann")
    browser.post("/accounts/logout/")
    log_in(browser, "ann")
    assert player_id(browser)


def test_a_form_with_no_id_is_a_repeat_if_it_lacks_the_session_that_the_first_gave(browser):
    sign_up(with_cookies_of(browser), "ann")
    sign_up(browser, "ann")
    assert player_id(browser) == User.objects.get().player.pk


def test_a_form_is_new_again_after_two_minutes_or_after_another_form(site, browser):
    browser.post("/rooms/new", FROM_A_PAGE)
    site.be_down_for(119)
    browser.post("/rooms/new", FROM_A_PAGE)
    assert Room.objects.count() == 1
    site.be_down_for(2)
    browser.post("/rooms/new", FROM_A_PAGE)
    browser.post("/name", FROM_A_PAGE | {"name": "Ann"})
    browser.post("/rooms/new", FROM_A_PAGE)
    assert Room.objects.count() == 3


def test_a_refused_form_is_judged_afresh(browser):
    assert browser.post("/accounts/login/", SIGN_IN).status_code == 200
    sign_up(Client(), "ann")
    browser.post("/accounts/login/", SIGN_IN)
    assert player_id(browser)


def test_a_form_left_unanswered_by_a_dead_worker_is_handled_again(site, browser):
    browser.post("/name", FROM_A_PAGE | {"name": "Ann"})
    Player.objects.update(name="Before")
    LastForm.objects.update(answer=None, expires_at=timezone.now() + ABANDONED_AFTER)
    site.be_down_for(ABANDONED_AFTER.seconds)
    browser.post("/name", FROM_A_PAGE | {"name": "Ann"})
    assert Player.objects.get().name == "Ann"


def test_another_browser_that_sends_the_same_form_is_not_given_its_session(browser):
    other = with_cookies_of(browser, "csrftoken")
    other.get("/")
    for client in (browser, other):
        client.post("/rooms/new", FROM_A_PAGE)
    assert player_id(other) != player_id(browser)


@pytest.mark.parametrize("becomes", ["a new account", "an old account", "a carried guest"])
def test_the_browsers_cookie_alone_gives_nobody_who_has_something_to_lose(site, browser, becomes):
    copy = with_cookies_of(browser)
    if becomes == "a new account":
        browser.post("/name", {"name": "Ann"})
        sign_up(browser, "ann")
    elif becomes == "an old account":
        sign_up(Client(), "ann")
        browser.post("/accounts/login/", SIGN_IN)
    else:
        old = Client()
        code = old.post("/rooms/new").url.removeprefix("/r/")
        browser.post(old.post(f"/api/rooms/{code}/carry").json()["url"])
    copy.post("/rooms/new", FROM_A_PAGE)
    assert player_id(browser) not in (None, player_id(copy))


def test_it_does_not_give_a_guest_whose_browser_had_a_session_already(site, client):
    client.post("/name", {"name": "Ann"})
    client.get("/")
    client.post("/rooms/new", FROM_A_PAGE)
    copy = with_cookies_of(client, "bspoker_browser")
    copy.post("/name", {"name": "Bo"})
    assert player_id(copy) != player_id(client)


def test_what_is_stored_shows_no_cookie_and_scripts_cannot_read_the_browsers(browser):
    assert browser.cookies["bspoker_browser"]["httponly"]
    sign_up(browser, "ann")
    stored = str(LastForm.objects.values().get())
    assert not any(cookie.value in stored for cookie in browser.cookies.values())
