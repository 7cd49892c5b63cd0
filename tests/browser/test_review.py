"""What the replay says of moves that its review leaves out."""

from playwright.sync_api import expect

from tests.bots.long_games import serve_slow_games
from tests.support.audit import audit
from tests.support.browser import SMALL_PHONE

LIMIT = "This game is very long, so only this seat’s first 200 moves are reviewed."


def test_the_page_says_why_a_move_is_not_reviewed(server, visitor):
    [game] = serve_slow_games(server, "Rules(start_cards=1, lose_at=13), 20, from_turn=21")
    ann = visitor(server.url, viewport=SMALL_PHONE)
    ann.open(f"/games/{game}/")
    expect(ann.find("#moments")).to_contain_text(LIMIT, timeout=30_000)
    ann.press("Next move")
    expect(ann.find("#commentary")).to_contain_text("This seat bids")
    expect(ann.find("#commentary")).to_contain_text("The seat changed hands after this move")
    ann.press("Round 23", "Next move")
    expect(ann.find("#commentary")).to_contain_text(LIMIT)
    audit(ann)
