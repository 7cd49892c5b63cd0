"""Two taps on a button in a real browser, whose answers come 700 ms late."""

import pytest
from playwright.sync_api import expect

from tests.support.people import PASSWORD

DELAY_MS = 700
# The page's own timer, as Playwright would wait for the first tap's answer.
TAP_TWICE = "(button, pause) => { button.click(); setTimeout(() => button.click(), pause); }"


@pytest.fixture(params=["guarded", "unguarded"])
def person(request, server, visitor):
    """Without the page's guard, the second tap cancels the first one's request."""
    person = visitor(server.url, fresh=True)
    person.expected_posts = 1
    if request.param == "unguarded":
        person.expected_posts = 2
        person.page.add_init_script(
            "addEventListener('submit', (event) => event.stopImmediatePropagation())"
        )
    return person


def tap_twice(person, button, pause_ms):
    network = person.context.new_cdp_session(person.page)
    network.send("Network.enable")
    speeds = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", speeds | {"latency": DELAY_MS})
    requests = []
    person.page.on("request", lambda request: requests.append(request.method))
    with person.page.expect_event("framenavigated"):
        person.button(button).evaluate(TAP_TWICE, pause_ms)
    network.detach()
    assert requests.count("POST") == person.expected_posts


def test_two_taps_on_join_seat_one_guest(server, person, seat_program):
    host = seat_program(server, "Host")
    person.open(f"/r/{host.state['code']}").page.get_by_label("Your name").fill("Ann")
    tap_twice(person, "Join the table", DELAY_MS / 2)
    person.expect_phase("lobby")
    assert [seat["name"] for seat in person.until(bool)["seats"]] == ["Host", "Ann"]


def test_two_taps_on_sign_up_leave_the_browser_signed_in(person):
    person.open("/accounts/signup/")
    person.page.get_by_label("Username").fill(f"tapped_{person.expected_posts}")
    person.page.get_by_label("Password").fill(PASSWORD)
    tap_twice(person, "Sign up", DELAY_MS / 2)
    expect(person.page.get_by_role("link", name="Account")).to_be_visible()


def test_back_after_signing_out_does_not_show_the_two_factor_key(server, visitor):
    ann = visitor(server.url, fresh=True).open("/accounts/signup/")
    ann.page.get_by_label("Username").fill("went_back")
    ann.page.get_by_label("Password").fill(PASSWORD)
    ann.button("Sign up").click()
    expect(ann.page.get_by_role("link", name="Account")).to_be_visible()
    ann.open("/accounts/2fa/totp/activate/").page.get_by_label("Password").fill(PASSWORD)
    ann.button("Confirm").click()
    expect(ann.find("form[action$='/totp/activate/']")).to_be_visible()
    ann.open("/accounts/").button("Sign out").click()
    expect(ann.page.get_by_text("You have signed out")).to_be_visible()
    ann.page.go_back()
    ann.page.go_back()
    expect(ann.find("form[action='/accounts/login/']")).to_be_visible()


def test_after_back_the_same_button_opens_another_game(server, visitor):
    ann = visitor(server.url).open("/how-to-play")
    codes = set()
    for _ in range(2):
        ann.find("form[action='/play/bots'] button").first.click()
        expect(ann.find("#room")).to_be_attached()
        codes.add(ann.code)
        ann.page.go_back()
    assert len(codes) == 2
