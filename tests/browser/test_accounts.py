"""Signing up mid-game, and the pages about accounts and past games."""

import re
import time
from base64 import b32decode

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.browser import SMALL_PHONE, play_to_the_end
from tests.support.client import http
from tests.support.people import PASSWORD

RATE = """
player = Player.objects.get(user__username="regular")
Rating.objects.create(player=player, mu=27, sigma=3, games=12)
player.participations.update(rating=1580, rating_change=80)
"""


def sign_up(person, username):
    person.open("/accounts/signup/")
    person.page.get_by_label("Username").fill(username)
    person.page.get_by_label("Password").fill(PASSWORD)
    person.press("Sign up")


def test_a_table_left_open_follows_its_player_through_sign_up(duel):
    ann, _program = duel()
    hand = ann.hand
    sign_up(ann.new_tab(), "in_another_tab")
    ann.until(lambda state: state["seats"][state["you"]["seat"]]["kind"] == "account")
    assert ann.hand == hand
    ann.call()
    ann.expect_phase("reveal")


def sign_up_behind_the_browsers_back(person, server, username):
    """Returns the new cookie, once the open table has been refused with the old one."""
    cookies = {cookie["name"]: cookie["value"] for cookie in person.context.cookies()}
    form = {
        "username": username,
        "password1": PASSWORD,
        "csrfmiddlewaretoken": cookies["csrftoken"],
    }
    headers = {"Cookie": "; ".join(map("=".join, cookies.items()))}
    answer = http.post(f"{server.url}/accounts/signup/", data=form, headers=headers)
    person.wait_until(
        lambda: any(frame.get("code") == "unauthenticated" for frame in person.frames), "a refusal"
    )
    name = "bspoker_session"
    return {"name": name, "value": answer.cookies[name], "url": server.url}


def test_a_table_left_open_waits_for_a_new_cookie_that_is_late(server, visitor):
    ann = visitor(server.url, fresh=True).create_room()
    ann.context.add_cookies([sign_up_behind_the_browsers_back(ann, server, "late_cookie")])
    ann.until(lambda state: state["seats"][0]["kind"] == "account")
    expect(ann.find("#refused-reason")).to_be_hidden()


def test_a_table_whose_new_cookie_never_comes_says_so(server, visitor):
    ann = visitor(server.url, fresh=True).create_room()
    sign_up_behind_the_browsers_back(ann, server, "lost_cookie")
    expect(ann.find("#refused-reason")).to_contain_text("We do not know who you are")


def test_two_factor_can_be_set_up_with_only_a_phone(server, visitor):
    ann = visitor(server.url, fresh=True, permissions=["clipboard-read"])
    sign_up(ann, "one_phone")
    ann.open("/accounts/2fa/totp/activate/").page.get_by_label("Password").fill(PASSWORD)
    ann.press("Confirm", "Copy")
    expect(ann.button("Copied")).to_be_visible()
    key = ann.page.evaluate("navigator.clipboard.readText()")
    ann.page.reload()
    expect(ann.page.get_by_role("alert")).to_have_count(0)
    link = ann.page.get_by_role("link", name="Open the app on this device")
    expect(link).to_have_attribute("href", re.compile(f"^otpauth://totp/.*secret={key}&"))
    code = TOTP(b32decode(key), 6, SHA1(), 30).generate(time.time()).decode()
    ann.page.get_by_label("Authenticator code").fill(code)
    ann.press("Activate")
    expect(ann.find("#notices")).to_contain_text("Authenticator app activated")


def test_account_and_history_pages_have_the_sites_look_and_pass_the_audit(server, visitor):
    ann = visitor(server.url, viewport=SMALL_PHONE)

    def check(*paths):
        for path in paths:
            ann.open(path)
            expect(ann.find(".masthead .logo")).to_be_visible()
            audit(ann)

    check("/accounts/password/forgotten/", "/accounts/password/reset/key/1-used/")
    check("/accounts/login/", "/privacy/", "/games/", "/leaderboard/")
    sign_up(ann, "not a username")
    expect(ann.page.get_by_role("alert")).to_be_visible()
    audit(ann)

    play_to_the_end(ann.play_bots(lose_at=3))
    sign_up(ann, "regular")
    server.shell(RATE)
    check("/games/", "/leaderboard/", "/accounts/", "/accounts/password/change/")
    check("/accounts/2fa/", "/accounts/logout/", "/accounts/reauthenticate/")
    ann.page.get_by_label("Password").fill(PASSWORD)
    ann.press("Confirm")
    check("/accounts/2fa/totp/activate/", "/accounts/delete/")

    ann.open("/games/").find(".played a").click()
    assert "/games/" in ann.page.url
    assert not ann.page.url.endswith("/games/")
