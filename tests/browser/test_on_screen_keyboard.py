"""An on-screen keyboard covers neither the chat's field nor its last line."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, PHONE_ON_ITS_SIDE

TABLET = {"width": 1180, "height": 820}

# Chromium cannot be made to shrink the visual viewport alone, so this says what iOS would.
SHRINK_THE_VIEW = """([height, offsetTop]) => {
  Object.defineProperties(visualViewport, {
    height: { value: height, configurable: true },
    offsetTop: { value: offsetTop, configurable: true },
  });
  visualViewport.dispatchEvent(new Event("resize"));
}"""

IS_SEEN_WHOLE = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const { offsetTop, height } = visualViewport;
  const isAt = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
  return top >= offsetTop && bottom <= offsetTop + height && isAt(top + 1) && isAt(bottom - 1);
}"""


@pytest.mark.parametrize(
    ("screen", "keyboard"),
    [(PHONE, 400), (PHONE_ON_ITS_SIDE, 230), (TABLET, 420)],
    ids=["phone", "phone on its side", "tablet"],
)
def test_the_field_and_the_last_line_stay_above_the_keyboard(
    slow_server, visitor, seat_program, screen, keyboard
):
    ann = visitor(slow_server.url, viewport=screen).create_room()
    for name in ("Bo", "Cy", "Di"):
        program = seat_program(slow_server, name, ann.code)
        for number in range(3):
            program.do("chat", text=f"Line {number}")
    expect(ann.find(".chat-line")).to_have_count(9)
    ann.find("[data-opens=chat]").dispatch_event("click")
    field, last_line = ann.find("#chat-text"), ann.find(".chat-line").last
    field.fill("Half a sen")
    left_over = screen["height"] - keyboard

    def expect_both_in_sight(how):
        ann.wait_until(lambda: field.evaluate(IS_SEEN_WHOLE), f"the field, {how}")
        ann.wait_until(lambda: last_line.evaluate(IS_SEEN_WHOLE), f"the last line, {how}")
        expect(field).to_be_focused()

    ann.page.evaluate(SHRINK_THE_VIEW, [left_over, 0])
    expect_both_in_sight("in a shorter view")
    ann.page.evaluate(SHRINK_THE_VIEW, [left_over, keyboard])
    expect_both_in_sight("in a view that has moved down")

    ann.page.evaluate("delete visualViewport.height, delete visualViewport.offsetTop")
    ann.resize(screen | {"height": left_over})
    expect_both_in_sight("on a shorter page")
    ann.resize(screen)
    expect_both_in_sight("with the keyboard gone")


def test_the_open_bid_field_leaves_the_clock_in_view(duel):
    ann, _ = duel()
    ann.find("#typed-bid").click()
    clock, field = (ann.find(part).bounding_box() for part in ("#clock", "#typed-bid"))
    assert field["x"] >= clock["x"] + clock["width"]
