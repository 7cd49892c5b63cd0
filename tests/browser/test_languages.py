"""People at one table, each reading their own language."""

from playwright.sync_api import expect

from tests.support.people import Person


def test_a_player_switches_language_at_the_table_and_plays_on(duel):
    ann, program = duel(facing="pair:5")
    hand = ann.hand

    ann.press("Menu", "Language", "Polski")

    expect(ann.find("html")).to_have_attribute("lang", "pl")
    expect(ann.find("#prompt-turn")).to_have_text("Twoja kolej")
    expect(ann.find("#call")).to_have_text("Sprawdzam!")
    expect(ann.find("#last-bid")).to_contain_text("Para piątek")
    expect(ann.find("#room")).to_contain_text("4 karty w grze")
    assert ann.hand == hand

    ann.page.keyboard.press("/")
    ann.page.keyboard.type("dwa krole\n")
    assert program.until(lambda state: state["to_move"] == 0)["bids"][-1]["bid"] == "pair:K"

    ann.open("/odds").page.get_by_role("link", name="Język").click()
    ann.press("English")
    expect(ann.page.get_by_role("heading", name="How likely is that bid?")).to_be_visible()


def test_a_deleted_player_is_named_in_each_readers_language(slow_server, visitor, seat_program):
    program = seat_program(slow_server)
    code = program.state["code"]
    bo = Person(slow_server)
    bo.post(f"/r/{code}/join")
    ann = visitor(slow_server.url).join(code, "Ann")
    ann.press("Menu", "Language", "العربيّة")
    expect(ann.find("html")).to_have_attribute("dir", "rtl")
    program.do("start")

    bo.post("/accounts/delete/")

    expect(ann.find("#room .name:visible", has_text="لاعب محذوف")).to_be_visible()
    assert ann.state["seats"][1]["name"] == "Deleted player"
