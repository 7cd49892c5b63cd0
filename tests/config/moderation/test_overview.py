"""The admin's first page."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from accounts.players.deletion import delete_player
from accounts.players.visits import record_visit
from game.models import Game
from rooms.core.models import Heartbeat, Room
from rooms.core.worker import heartbeat
from rooms.meeting.models import Ticket
from tests.support.moderation import act, new_moderator
from tests.support.people import delete_account, log_in, new_guest, sign_up

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def overview(site):
    """Opens the page as an operator who, marked as a program, is not counted as a visitor."""
    operator = Client()
    user = User.objects.create_superuser("operator")
    Player.objects.create(user=user, is_program=True)
    operator.force_login(user)
    return lambda: operator.get("/admin/")


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def counts(page):
    return {chart.title: chart.counts for chart in page.context["charts"]}


def test_it_shows_people_tables_and_the_queue_in_the_same_queries(site, overview):
    overview()
    with CaptureQueriesContext(connection) as captured:
        overview()
    queries_when_empty = len(captured)
    site.open_room("Ann", "Bob", bots=["easy"], start=True)
    site.open_room("Cy")
    Ticket.objects.create(player=Player.objects.create(name="Di"), worker_id=site.worker_id)
    heartbeat.beat(uuid4(), had_outage=False)

    with CaptureQueriesContext(connection) as captured:
        page = overview()

    assert len(captured) == queries_when_empty
    assert "People here</dt><dd>4<" in page.text
    assert "Tables in play</a></dt><dd>1<" in page.text
    assert "In the queue</dt><dd>1<" in page.text


def test_it_says_what_is_wrong_with_each_worker(site, overview):
    site.open_room("Ann", "Bob")
    site.be_down_for(1)
    cut_off = uuid4()
    heartbeat.beat(cut_off, had_outage=False)
    heartbeat.beat(cut_off, had_outage=False, trouble=Heartbeat.Trouble.REDIS)
    site.be_down_for(2)

    workers = overview().context["workers"]

    assert [(each.sockets, each.problem) for each in workers] == [
        (2, "Silent for 3 s"),
        (0, "Cannot reach Redis"),
    ]


def test_a_visitor_counts_once_a_day_and_returns_on_a_later_one(site, overview):
    site.be_down_for(23.9 * HOUR)
    ann, _player = new_guest("Ann")
    new_guest("Bob")
    Client().get("/")
    token = Client().post("/api/guests", {}, content_type="application/json").json()["token"]
    site.be_down_for(0.2 * HOUR)
    for _visit in range(2):
        ann.get("/")
        Client().get("/api/me", headers={"Authorization": f"Bearer {token}"})
        site.be_down_for(2 * HOUR)
    new_guest("Cy")

    shown = counts(overview())

    assert shown["Visitors"] == [0] * 88 + [2, 2]
    assert shown["Returning visitors"] == [0] * 89 + [1]


def test_two_requests_at_once_count_one_return(site, overview):
    Player.objects.create(name="Ann")
    site.be_down_for(DAY)
    for as_loaded in [Player.objects.get(name="Ann"), Player.objects.get(name="Ann")]:
        record_visit(as_loaded, "10.0.0.1")
    assert counts(overview())["Returning visitors"][-1] == 1


def test_games_are_counted_for_90_days(overview):
    midnight, tick = timezone.now(), timedelta(microseconds=1)
    first = midnight - timedelta(days=89)
    for moment in (first - tick, first, midnight - tick, midnight, midnight):
        Game.objects.create(rules={}, started_at=moment)

    page = overview()

    assert counts(page)["Games"] == [1] + [0] * 87 + [1, 2]
    assert "2030-01-01</th><td>2</td>" in page.text


@pytest.mark.parametrize("going", ["deletes their data", "signs in"])
def test_a_visitor_stays_counted_on_their_day(site, overview, committed, going):
    sign_up(Client(), "ann")
    guest, _player = new_guest("Bob")
    site.be_down_for(DAY)
    with committed():
        if going == "signs in":
            log_in(guest, "ann")
        else:
            delete_account(guest)
    assert not Player.objects.filter(name="Bob").exists()
    assert counts(overview())["Visitors"][-2] == 2


def test_a_deleted_program_is_no_visitor(overview, committed):
    with committed():
        delete_player(Player.objects.create(name="Cautious", is_program=True))
    assert counts(overview())["Visitors"] == [0] * 90


def test_an_abandoned_game_stays_counted_on_its_day(site, overview, committed):
    for _ in range(2):
        site.open_room("Ann", "Bob", start=True)
    site.be_down_for(DAY)
    moderator = new_moderator()
    with committed():
        for room in Room.objects.all():
            act(moderator, "close", room)
    assert not Game.objects.exists()
    assert counts(overview())["Games"] == [0] * 88 + [2, 0]


def test_a_moderator_sees_the_tables_and_not_the_machines(site):
    page = new_moderator().get("/admin/").text
    assert "Tables in play" in page
    assert Heartbeat.objects.get().name not in page
