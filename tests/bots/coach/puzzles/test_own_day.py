"""A day is the player's own, as far as their browser has told the server its zone."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client

from accounts.models import Player
from bots.coach.models import Answer
from bots.coach.puzzles import views
from bots.coach.puzzles.solving import judge_try
from tests.support.puzzles import RIGHT, store_puzzles

MONDAY, TUESDAY, WEDNESDAY, THURSDAY = DAYS = [date(2030, 1, day) for day in range(7, 11)]


@pytest.fixture
def at(db, client, time_machine, monkeypatch):
    """`at(day, hour, zone)` opens the puzzles at that local time. With no zone, it is in UTC."""
    judged = []

    def judge_once(*arguments, **options):
        judged[:] = judged or [judge_try(*arguments, **options)]
        return judged[0]

    monkeypatch.setattr(views, "judge_try", judge_once)  # Every puzzle here is the same.
    for day in DAYS:
        store_puzzles(day)

    def at(day, hour, zone=None):
        midnight = datetime(day.year, day.month, day.day, tzinfo=UTC)
        time_machine.move_to(midnight + timedelta(hours=hour - (zone or 0)))
        if zone is not None:
            client.cookies["bspoker_utc_offset"] = str(int(zone * 60))
        return client.get("/puzzles/")

    return at


def answer_all(page):
    day = page.context["result"].day
    for number in range(1, 6):
        page.client.post(f"/puzzles/{day}/{number}/", {"move": RIGHT})
    return page.client.get("/puzzles/")


@pytest.mark.parametrize("zone", [-12, -8, 0, 5.75, 14])
def test_monday_morning_and_tuesday_evening_are_a_streak_of_two(at, client, zone):
    answer_all(at(MONDAY, 8, zone))
    page = answer_all(at(TUESDAY, 20, zone))
    assert page.context["result"].day == TUESDAY
    assert "Streak: 2 days" in page.text
    assert "Streak: 2 days" in client.get("/").text


@pytest.mark.parametrize("zone", [-8, 13])
def test_a_day_that_was_missed_ends_the_streak(at, zone):
    answer_all(at(MONDAY, 20, zone))
    assert "Streak: 1 day" in at(TUESDAY, 23.9, zone).text
    assert "Streak" not in at(WEDNESDAY, 1, zone).text
    assert "Streak: 1 day" in answer_all(at(WEDNESDAY, 1, zone)).text


def test_only_the_players_own_day_is_open(at, client):
    at(TUESDAY, 20, zone=-8)
    assert client.get(f"/puzzles/{MONDAY}/1/").url == "/puzzles/"
    assert client.get(f"/puzzles/{TUESDAY}/1/").status_code == 200
    assert client.get(f"/puzzles/{WEDNESDAY}/1/").status_code == 404


@pytest.mark.parametrize("told", ["", "Mars", "1.5", "841", "-721", "9" * 5000])
def test_an_offset_that_no_place_has_is_taken_as_utc(at, client, told):
    client.cookies["bspoker_utc_offset"] = told
    assert at(TUESDAY, 0.01).context["result"].day == TUESDAY
    assert at(TUESDAY, 23.99).context["result"].day == TUESDAY


def test_a_streak_made_in_utc_goes_on_in_the_east_although_a_date_is_skipped(at):
    answer_all(at(MONDAY, 21))  # Tuesday at 10:00, at UTC+13.
    assert "Streak: 1 day" in at(WEDNESDAY, 10, zone=13).text
    assert "Streak: 2 days" in answer_all(at(WEDNESDAY, 10, zone=13)).text
    assert "Streak: 3 days" in answer_all(at(THURSDAY, 10, zone=13)).text


def test_a_streak_made_in_utc_lasts_to_the_end_of_the_next_day_in_the_west(at, client):
    answer_all(at(MONDAY, 16))
    assert "Streak: 1 day" in at(TUESDAY, 23, zone=-8).text
    assert "Streak: 1 day" in client.get("/").text
    assert client.get("/games/").context["streak"].current == 1


def test_a_date_has_one_set_of_puzzles_in_every_zone(at, client):
    answer_all(at(TUESDAY, 4))  # Monday at 20:00, at UTC-8.
    at(MONDAY, 21, zone=-8)
    assert "Solved" in client.get(f"/puzzles/{TUESDAY}/1/").text
    page = answer_all(at(TUESDAY, 20, zone=-8))
    assert Answer.objects.count() == 5
    assert "Streak: 1 day" in page.text


@pytest.mark.parametrize(("day", "hour", "streak"), [(TUESDAY, 23, 1), (WEDNESDAY, 1, 0)])
@pytest.mark.parametrize("visitors_offset", ["-720", "840"])
def test_a_profiles_streak_goes_by_its_players_day(at, day, hour, streak, visitors_offset):
    answer_all(at(MONDAY, 8, zone=-8))
    Player.objects.update(user=User.objects.create(username="ann"))
    at(day, hour, zone=-8)
    visitor = Client()
    visitor.cookies["bspoker_utc_offset"] = visitors_offset
    assert (
        visitor.get(f"/players/{Answer.objects.first().player_id}/").context["streak"].current
        == streak
    )
