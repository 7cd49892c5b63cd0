import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import play_to_the_end
from tests.support.client import Program


@pytest.fixture(scope="module")
def server(new_server):
    """With a queue that no other module has left anyone in."""
    with new_server() as server:
        yield server


def test_the_queue_shows_who_waits_counts_down_and_offers_a_game_in_progress(server, visitor):
    ann = visitor(server.url).open()
    ann.press("Quick match")
    expect(ann.find("#queue-status")).to_have_text("Looking for players…")

    programs = [Program(server, name) for name in ("One", "Two", "Three")]
    sockets = [programs[0].open("/ws/queue/")]
    expect(ann.find("#queue-status")).to_have_text(re.compile(r"Starting in \d+ s"))
    expect(ann.find("#queue-seats .name").last).to_have_text("One")
    sockets += [program.open("/ws/queue/") for program in programs[1:]]
    expect(ann.find("#seats .avatar-badge")).to_have_text(["Program"] * 3)
    expect(ann.find("#clock")).to_be_visible()
    for socket in sockets:
        socket.close()

    table = ann.page.url
    ann.open().press("Quick match")
    ann.page.get_by_role("link", name="Resume it").click()
    expect(ann.page).to_have_url(table)

    ann.open().press("Quick match", "Leave it, and find a new one")
    expect(ann.find("#queue-seats .name")).to_have_count(1)
    ann.page.get_by_role("link", name="Cancel").click()
    expect(ann.button("Create room")).to_be_visible()


def test_someone_alone_is_offered_bots_and_can_queue_again_afterwards(server, visitor):
    ann = visitor(server.url).open()
    ann.press("Quick match")
    expect(ann.find("#queue-seats .name")).to_have_count(1)

    ann.press("Play bots")
    expect(ann.find("#seats .avatar-badge").first).to_have_text("Bot")
    play_to_the_end(ann, move=lose_quickly)

    expect(ann.button("Rematch")).to_be_hidden()
    ann.press("Play again")
    expect(ann.find("#queue-status")).to_have_text("Looking for players…")


def lose_quickly(person):
    keys = "/royal s\n" if person.find("[data-tap=straight-flush]").is_enabled() else "/bs\n"
    person.page.keyboard.type(keys)
    expect(person.find("#typed-form[aria-busy]")).to_have_count(0)
