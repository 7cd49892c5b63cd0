"""A sentence typed outside a text field makes no move and changes no setting."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP

SHORT = ["ok", "gg", "b", "no", "k", "v", "nt", "n1", "bb", "bbq", "100", " ", " hi", "lol", "w/ k"]
SENTENCES = [*SHORT, "nice one", "2 more", "two kings", "very bad bluff", "7k5 lol", "n’importe"]
PICK_THE_SMALLEST_RAISE = """() => {
  document.querySelector("#picker [aria-label=Back]")?.click();
  document.querySelector(".tile-corner").click();
}"""
SETTINGS = "localStorage.getItem('bspoker.settings')"


def assert_typing_does_nothing(person, focus, sentences=SENTENCES):
    """Types each sentence and Enter, after `focus()`, and lets every timer run."""
    keys, settings = person.page.keyboard, person.page.evaluate(SETTINGS)
    person.sent.clear()
    for sentence in sentences:
        focus()
        keys.type(f"{sentence}\n")
        person.page.clock.run_for(1100)
        assert (person.requests, person.page.evaluate(SETTINGS)) == ([], settings), sentence


def on(person, selector):
    return lambda: person.page.evaluate("(it) => document.querySelector(it).focus()", selector)


def test_a_stray_sentence_does_nothing_in_a_round_or_after_it(duel, visitor, slow_server):
    ann, program = duel("high:3", visitor(slow_server.url, fresh=True), lose_at=3)
    ann.stop_the_clock()
    ann.press("Menu")
    ann.page.get_by_role("switch", name="Press twice").uncheck()
    assert_typing_does_nothing(ann, on(ann, "[name=sound]"))
    assert_typing_does_nothing(ann, on(ann, "[name=theme][value=dark]"), [" hi", "oh no"])
    ann.press("Close")

    def on_the_bid_button():
        ann.page.evaluate(PICK_THE_SMALLEST_RAISE)
        expect(ann.find("#confirm")).to_be_focused()

    assert_typing_does_nothing(ann, lambda: ann.page.evaluate("document.activeElement.blur()"))
    expect(ann.find("#confirm")).to_have_text("Pick a bid")
    expect(ann.find(".toast")).to_have_text(
        "That was not typed in a text field, so it did nothing."
    )
    assert_typing_does_nothing(ann, on(ann, "#call"))
    assert_typing_does_nothing(ann, on_the_bid_button)

    ann.press("Call BS")
    ann.expect_phase("reveal")
    assert_typing_does_nothing(ann, on(ann, "#confirm"), SHORT)
    program.do("ready")
    ann.press("See the result")
    ann.expect_phase("finished")
    assert_typing_does_nothing(ann, on(ann, "#rematch"), SHORT)


def test_a_stray_sentence_does_nothing_in_the_lobby(slow_server, visitor):
    ann = visitor(slow_server.url, fresh=True, viewport=DESKTOP).create_room()
    ann.press("Add a bot")
    ann.page.get_by_text("More house rules").click()
    expect(ann.find("#start")).to_be_enabled()
    ann.stop_the_clock()

    for control in ("#start", "[name=preset]", "[name=elimination]", "[name=start_cards]"):
        assert_typing_does_nothing(ann, on(ann, control), ["party", "so 3", "3 more", " no", "b"])
    expect(ann.find("[name=start_cards]")).to_have_value("2")

    ann.find("[name=start_cards]").select_text()
    ann.page.keyboard.type("3\n")
    ann.find("[name=elimination]").press("Space")
    ann.page.keyboard.press("Tab")
    ann.until(lambda state: state["rules"]["start_cards"] == 3 and state["rules"]["elimination"])


def test_deliberate_keys_work_after_a_stray_sentence(duel, visitor, slow_server):
    ann, program = duel(person=visitor(slow_server.url, fresh=True))
    keys, clock = ann.page.keyboard, ann.page.clock
    ann.stop_the_clock()

    for key in "nice n":  # However slowly it is typed.
        keys.type(key)
        clock.run_for(1600)
    keys.press("Enter")
    keys.type("v")
    clock.run_for(1000)
    assert '"sound":false' in ann.page.evaluate(SETTINGS)

    keys.type("n\n")
    assert (
        program.until(lambda state: state["bids"][-1]["seat"] == 1)["bids"][-1]["bid"] == "pair:6"
    )
    program.move("pair:7")
    expect(ann.find("#call")).to_be_enabled()
    keys.type("oops")
    keys.press("Escape")
    keys.type("bb")
    expect(ann.find("#prompt-turn")).to_have_text("Calling BS…")
    clock.run_for(700)
    ann.expect_phase("reveal")


def test_someone_who_types_bids_goes_on_typing_them_after_a_reveal(duel):
    ann, program = duel()
    keys = ann.page.keyboard

    def next_round(typed_meanwhile=""):
        program.move("bs")
        ann.expect_phase("reveal")
        keys.press("Enter")
        keys.type(typed_meanwhile)
        program.do("ready")
        expect(ann.find("#typed-bid")).to_be_focused()

    keys.type("/royal flush spades\n")
    next_round()
    keys.type("two kings\n")
    assert program.until(lambda state: state["round"] == 2 and state["bids"])["bids"] == [
        {"seat": 1, "bid": "pair:K"}
    ]

    program.move("trips:2")
    expect(ann.find("#call")).to_be_enabled()
    keys.type("royal flush spades\n")
    next_round("three ")
    keys.type("kings\n")  # Not a Pair of Kings.
    expect(ann.find(".toast")).to_contain_text("it did nothing")
    assert ann.requests[-1]["type"] == "ready"
