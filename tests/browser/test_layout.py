"""The hard case, at every size of screen."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE

SCREENS = (SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE, DESKTOP)

# Those of the matching elements that are off the screen, clipped or covered.
OUT_OF_SIGHT = """(elements) => elements.filter((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  const seen = document.elementFromPoint(left + (right - left) / 4, (top + bottom) / 2);
  return !isOnScreen || !element.contains(seen);
}).map((element) => element.outerHTML)"""

OVERLAPS = """(elements) => elements.flatMap((one, index) =>
  elements.slice(index + 1).filter((other) => {
    const [a, b] = [one, other].map((element) => element.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }).map((other) => [one.textContent, other.textContent]))"""

SCROLL = """() => {
  const page = document.scrollingElement;
  return [page.scrollWidth - innerWidth, page.scrollHeight - innerHeight];
}"""


def assert_all_in_sight(person, counts):
    for screen in SCREENS:
        person.resize(screen)
        assert person.page.evaluate(SCROLL) == [0, 0], screen
        for selector, count in counts.items():
            expect(person.find(selector)).to_have_count(count)
            assert person.find(selector).evaluate_all(OUT_OF_SIGHT) == [], screen
        parts = person.find(".seat:visible, .standing-bid > :visible, #hand:visible, .hands li")
        assert parts.evaluate_all(OVERLAPS) == [], screen


def test_seven_long_names_and_49_cards_need_no_scrolling(slow_server, visitor, full_table):
    ann = visitor(slow_server.url)
    full_table(ann)
    ann.pick("straight-flush:K,d")
    essentials = {"#bar-title": 1, "#call": 1, "#confirm": 1}

    assert_all_in_sight(
        ann,
        essentials
        | {"#hand .card": 7, "#standing-bid .card": 5, "#standing-bid .bid-name": 1, "#clock": 1}
        | {".seat .name": 7, ".seat .meter": 7, ".seat .name b": 1, "#draft .card": 5},
    )

    ann.call()
    ann.expect_phase("reveal")
    assert_all_in_sight(
        ann, essentials | {".hands .card": 49, ".hands .name b": 1, ".verdict-sentence": 1}
    )


def test_the_largest_hands_that_house_rules_allow_are_all_in_sight(duel):
    ann, _ = duel(start_cards=26, lose_at=27)
    assert_all_in_sight(ann, {"#hand .card": 26, "#standing-bid .bid-name": 1})

    ann.call()
    ann.expect_phase("reveal")
    assert_all_in_sight(ann, {".hands .card": 52})


@pytest.mark.parametrize("path", ["/", "/how-to-play", "/odds"])
def test_no_page_scrolls_sideways_on_a_small_phone(server, visitor, path):
    ann = visitor(server.url, viewport=SMALL_PHONE).open(path)
    ann.find("details").evaluate_all("all => all.forEach(details => { details.open = true; })")
    assert ann.page.evaluate(SCROLL)[0] == 0


def test_every_way_to_play_is_in_sight_on_the_home_page(server, visitor):
    ann = visitor(server.url).open()
    ann.page.evaluate("document.fonts.ready")
    for screen in (SMALL_PHONE, {"width": 360, "height": 720}, PHONE, DESKTOP):
        ann.resize(screen)
        for name in ("Play bots", "Quick match", "Create room", "Join"):
            expect(ann.button(name)).to_be_in_viewport(ratio=1)
