from playwright.sync_api import expect

LEAVE = "Leave it, and find a new one"


def test_a_double_tap_on_leave_it_leaves_one_game_and_offers_the_next(server, visitor):
    ann = visitor(server.url)
    codes = []
    for _game in range(2):
        ann.open().play_bots()
        codes.append(ann.code)
    ann.open().press("Quick match")
    ann.button(LEAVE).dblclick(delay=100)
    expect(ann.find("#playing [role=alert]")).to_have_text("You have another game in progress.")
    expect(ann.find("#opponents")).to_have_text("You are playing it with bots.")
    expect(ann.button(LEAVE)).to_be_enabled()
    ann.page.get_by_role("link", name="Resume it").click()
    ann.expect_phase("bidding")
    assert ann.code == codes[0]


def test_every_way_to_leave_a_game_says_first_that_it_is_a_forfeit(duel):
    ann, _rival = duel()
    forfeit = ann.page.get_by_text("You forfeit the game.")
    ann.press("Menu", "Leave the table")
    expect(forfeit).to_be_visible()
    ann.open().press("Quick match")
    expect(forfeit).to_be_visible()
    ann.open().press("Leave")
    expect(forfeit).to_be_visible()
    ann.press("Leave")
    expect(ann.button("Create room")).to_be_visible()
    expect(ann.button("Leave")).to_have_count(0)
