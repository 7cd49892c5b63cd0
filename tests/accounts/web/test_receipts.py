"""What counts as the same form again, and who is given its answer."""

import re
import sys

import pytest
from django.contrib.auth.models import User
from django.db.models.signals import post_save
from django.test import Client

from accounts.models import Player, StoredReceipt
from rooms.core.models import Room
from tests.support.people import PASSWORD, log_in, player_id, sign_up

FROM_A_PAGE = {"form_id": "random"}
NEW = "another fine password"
SIGN_UP = FROM_A_PAGE | {"username": "ann", "password1": PASSWORD}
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
    assert Room.objects.count() == 3
    assert Player.objects.count() == 1


def test_a_program_that_signs_in_and_out_and_in_again_is_signed_in(browser):
    sign_up(Client(), "ann")
    log_in(browser, "ann")
    browser.post("/accounts/logout/")
    log_in(browser, "ann")
    assert player_id(browser)


def test_a_sign_up_with_no_id_whose_answer_was_lost_signs_in(browser):
    sign_up(with_cookies_of(browser), "ann")
    sign_up(browser, "ann")
    assert player_id(browser) == User.objects.get().player.pk


def test_a_form_is_new_again_after_two_minutes(site, browser):
    browser.post("/rooms/new", FROM_A_PAGE)
    site.be_down_for(119)
    browser.post("/rooms/new", FROM_A_PAGE)
    assert Room.objects.count() == 1
    site.be_down_for(2)
    browser.post("/rooms/new", FROM_A_PAGE)
    assert Room.objects.count() == 2


def test_a_second_tap_gets_the_cookies_of_the_first_with_their_attributes(browser):
    first = with_cookies_of(browser).post("/accounts/signup/", SIGN_UP)
    second = browser.post("/accounts/signup/", SIGN_UP)
    assert "bspoker_session" in second.cookies
    assert second.cookies.output() == first.cookies.output()


def test_a_new_password_whose_answer_was_lost_leaves_the_browser_signed_in(browser):
    sign_up(browser, "ann")
    change = FROM_A_PAGE | {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    with_cookies_of(browser).post("/accounts/password/change/", change)
    assert browser.post("/accounts/password/change/", change).url == "/accounts/"
    assert player_id(browser) == User.objects.get().player.pk


@pytest.mark.parametrize("differing", ["browser", "password"])
def test_a_sign_up_does_not_enter_the_account_that_was_made_with_another(browser, differing):
    other = Client() if differing == "browser" else with_cookies_of(browser)
    other.get("/")
    browser.post("/accounts/signup/", SIGN_UP)
    typed = SIGN_UP | ({"password1": NEW} if differing == "password" else {})
    assert "already exists" in other.post("/accounts/signup/", typed).text
    assert player_id(other) is None


def test_a_refused_form_is_judged_afresh(browser):
    assert browser.post("/accounts/login/", SIGN_IN).status_code == 200
    sign_up(Client(), "ann")
    browser.post("/accounts/login/", SIGN_IN)
    assert player_id(browser)


def test_a_form_whose_worker_died_halfway_is_handled_when_it_comes_again(browser):
    def die(**signal_arguments):
        post_save.disconnect(die, sender=Room)
        sys.exit()

    post_save.connect(die, sender=Room)
    with pytest.raises(SystemExit):
        browser.post("/rooms/new", FROM_A_PAGE)
    assert browser.post("/rooms/new", FROM_A_PAGE).status_code == 302
    assert Room.objects.get().owner == Player.objects.get()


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
    browser.post("/accounts/signup/", SIGN_UP)
    assert StoredReceipt.objects.exists()
    stored = str(list(StoredReceipt.objects.values()))
    assert not any(cookie.value in stored for cookie in browser.cookies.values())
