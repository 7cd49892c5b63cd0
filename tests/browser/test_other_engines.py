"""A whole game, a reload and a reconnect in Firefox and in WebKit, which iPhones run.

Each leaves pictures of the game in screenshots/.
"""

import json
from contextlib import suppress

import pytest

from tests.support.client import Program, is_my_turn
from tests.support.engines import DriverError, firefox, webkit
from tests.support.server import ROOT
from tests.support.waiting import wait_until

ENTER = "\ue007"
# Where a finger would tap the element, once it is shown, enabled and not covered.
MIDDLE = """(element) => {
  if (!element || element.matches(":disabled, [aria-disabled=true]")) return null;
  const { x, y, width, height } = element.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  return element.contains(document.elementFromPoint(...middle)) ? middle : null;
}"""
NOTE_PROBLEMS = """(window.problems = []),
  ["error", "unhandledrejection", "securitypolicyviolation"].forEach((type) =>
  addEventListener(type, (event) =>
    problems.push(String(event.error ?? event.reason ?? event.violatedDirective))))"""
HAND = "[...document.querySelectorAll('#hand .card')].map((card) => card.dataset.card)"
# Not a clock's transition, nor the dots of someone who is thinking, as those go on.
ANIMATING = """document.getAnimations().some(({ playState, animationName }) =>
  playState === "running" && animationName && animationName !== "ponder")"""
SCROLL = "[document.body.scrollWidth - innerWidth, document.body.scrollHeight - innerHeight]"


class Person:
    def __init__(self, tab):
        self.tab = tab

    def middle_of(self, selector):
        with suppress(DriverError):  # The page is being replaced.
            return self.tab.evaluate(f"({MIDDLE})(document.querySelector({json.dumps(selector)}))")

    def see(self, selector):
        return wait_until(lambda: self.middle_of(selector), selector)

    def tap(self, *selectors):
        for selector in selectors:
            self.tab.click_at(*self.see(selector))

    def call(self):
        """On a busy machine "Sure?" may lapse between two taps, so it can take more."""

        def is_revealed():
            if middle := self.middle_of("#call"):
                self.tab.click_at(*middle)
            return self.middle_of(".verdict-sentence")

        wait_until(is_revealed, "the reveal")

    def photograph(self, name):
        wait_until(lambda: not self.tab.evaluate(ANIMATING), "the page to be still")
        file = ROOT / "screenshots" / f"{type(self.tab).__name__.lower()}-{name}.png"
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(self.tab.screenshot())
        assert self.tab.evaluate(SCROLL) == [0, 0]
        assert self.tab.evaluate("problems") == []


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_whole_game_with_a_reload_and_a_reconnect(engine, start_server, tmp_path):
    server = start_server(pace=100)  # A reveal stays until everyone is ready.
    host = Program(server, "Bo")
    code = host.create_room(turn_seconds=600, lose_at=4)
    bo = host.join(code)

    with engine(tmp_path) as tab:
        ann = Person(tab)
        tab.open(f"{server.url}/r/{code}")
        ann.tap("[name=name]")
        tab.type(f"Ann{ENTER}")
        ann.see(".room-code")
        assert not ann.middle_of(".old-browser")
        bo.do("start")
        ann.see("#hand .card")
        hand = tab.evaluate(HAND)

        tab.reload()
        tab.evaluate(NOTE_PROBLEMS)
        ann.see("#hand .card")
        assert len(hand) == 2
        assert tab.evaluate(HAND) == hand

        server.kill()
        ann.see("#outage")
        server.start()
        bo = host.connect(code)
        wait_until(lambda: not ann.middle_of("#outage"), "the page to reconnect")
        assert tab.evaluate(HAND) == hand

        while bo.state["phase"] != "finished":
            play_a_round(ann, bo)
        ann.see("#rematch")
        ann.photograph("result")
        loser = bo.state["seats"][bo.state["loser"]]
        assert loser["cards"] == 4
        headline = tab.evaluate("document.querySelector('#result-title').textContent")
        assert headline == ("You win!" if loser["name"] == "Bo" else "You lose")


def play_a_round(ann, bo):
    """Ann bids with the picker, Bo raises, and Ann calls."""
    played = bo.state["round"]
    if is_my_turn(bo.state):
        bo.move("high:5")
    ann.tap("[data-your-turn] [data-tap=pair]", "[data-tap=K]", "#confirm")
    assert bo.until(is_my_turn)["bids"][-1]["bid"] == "pair:K"
    bo.move("pair:A")
    ann.see("#call")
    if played == 1:
        ann.photograph("turn")
    ann.call()
    if played == 1:
        ann.photograph("reveal")
    bo.do("ready")
    ann.tap("#confirm")
    bo.until(lambda state: state["round"] > played or state["phase"] == "finished")
