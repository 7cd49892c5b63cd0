"""Time in which no worker ran ages nothing but personal data with a promised limit."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import Player
from rooms.chat.models import ChatLine
from rooms.core.models import Room
from rooms.core.table.uptime import Uptime
from tests.support.client import start_pair
from tests.support.people import new_guest, player_id
from tests.support.puzzles import store_puzzles
from tests.support.sitting import fire, play_out
from tests.support.tables import DAY, HOUR, do_chores, go_home, standing_table, standings


def test_a_game_goes_on_after_the_server_was_off_for_longer_than_a_game_is_kept(start_server):
    server = start_server()
    mover, other = start_pair(server)
    mover.move("pair:K")
    server.terminate()
    server.command = [*server.command, f"--shift-clock={400 * DAY}"]
    server.start()
    back = other.program.connect(other.state["code"])
    assert back.state["you"]["hand"] == other.state["you"]["hand"]
    assert back.move("bs")["reveal"]["bid"] == "pair:K"


@pytest.mark.parametrize(("start", "hours_left"), [(False, 1), (True, 30 * 24 - 1)])
def test_a_room_has_the_rest_of_its_life_after_an_outage(site, start, hours_left):
    go_home(*site.open_room("Ann", "Bo", start=start))
    site.wait(HOUR)
    site.restart_after(400 * DAY)
    site.wait(hours_left * HOUR - 1)
    assert Room.objects.get().phase != "closed"
    site.wait(2)
    assert Room.objects.get().phase == "closed"


def test_nothing_ages_even_before_the_first_heartbeat(site):
    ann, bo = site.open_room("Ann", "Bo", start=True)
    go_home(ann, bo)
    site.be_down_for(400 * DAY)
    fire(ann.room_id)
    do_chores()
    assert ann.connect().state["phase"] == "bidding"
    assert Player.objects.count() == 2


def test_a_standing_table_keeps_its_seats_members_and_standings(site):
    table = ann, bo = standing_table(site, "Ann", "Bo")
    ann.do("start")
    play_out(table, bo)
    go_home(ann, bo)
    site.restart_after(181 * DAY)
    site.wait(HOUR)
    assert [seat["name"] for seat in ann.state["seats"]] == ["Ann", "Bo"]
    site.wait(2 * HOUR)
    do_chores()
    assert standings(ann) == [("Ann", 1, 1, 0), ("Bo", 1, 0, 1)]


def test_a_watcher_keeps_their_place_on_the_waiting_list(site):
    ann, _bo = site.open_room("Ann", "Bo", start=True)
    cy = ann.friend("Cy").watch()
    cy.disconnect()
    site.restart_after(DAY)
    assert cy.state["you"]["has_next_seat"]


def test_addresses_and_chat_still_go_by_the_calendar(site):
    [ann] = site.open_room(new_guest("Ann")[1])
    ann.do("chat", text="Hello")
    site.restart_after(400 * DAY)
    do_chores()
    assert not ChatLine.objects.exists()
    assert Player.objects.get().address == ""


def test_a_guest_who_has_played_lasts_as_long_as_the_cookie(site):
    (gamer, ann), (solver, _bo), (idler, _cy) = map(new_guest, ("Ann", "Bo", "Cy"))
    table = site.open_room(ann, "Di", lose_at=3, start=True)
    play_out(table, table[1])
    go_home(*table)
    store_puzzles(day := ann.seen_at.date())
    solver.post(f"/puzzles/{day}/1/", {"move": "bs"})
    site.wait(91 * DAY)
    do_chores()
    assert player_id(idler) is None
    site.wait(273 * DAY)
    do_chores()
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ann", "Bo", "Di"]
    assert player_id(gamer) == ann.pk
    site.wait(2 * DAY)
    do_chores()
    assert Player.objects.get() == ann


@given(st.lists(st.integers(0, 99), unique=True), st.integers(0, 99), st.integers(1, 99))
def test_uptime_counts_the_hours_outside_outages(edges, start, length):
    def at(hour):
        return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(hours=hour)

    gaps = list(zip(sorted(edges)[::2], sorted(edges)[1::2], strict=False))
    running = [hour for hour in range(-200, 300) if not any(a <= hour < b for a, b in gaps)]
    uptime, span = Uptime([(at(a), at(b)) for a, b in gaps]), timedelta(hours=length)
    assert uptime.after(at(start), span) == at([h for h in running if h >= start][length - 1] + 1)
    assert uptime.before(at(100), span) == at([h for h in running if h < 100][-length])


def test_a_clock_that_jumps_ahead_and_is_put_back_leaves_no_outage(site):
    site.restart_after(365 * DAY)
    site.restart_after(-365 * DAY)
    go_home(*site.open_room("Ann"))
    site.wait(3 * HOUR)
    assert Room.objects.get().phase == "closed"
