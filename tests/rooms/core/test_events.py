"""A feature needs only events and a policy, and no branch in the core."""

import pytest

from accounts.models import Player
from game.models import Game
from rooms.core.actions import lobby
from rooms.core.features import Feature, features
from rooms.core.models import Room
from rooms.core.table import events, phases, seating
from rooms.core.table.policy import Policy
from tests.support.sitting import Visitor, play_out


@pytest.fixture
def listener():
    feature = Feature()
    features.append(feature)
    yield feature
    features.remove(feature)


def test_a_listener_hears_a_rooms_life_in_order_and_after_the_record_is_written(site, listener):
    heard = []
    finished = Game.objects.exclude(finished_at=None)
    listener.hear = lambda event: heard.append((type(event), finished.count()))
    table = ann, bo = site.open_room("Ann", "Bo", lose_at=3, start=True)
    play_out(table, bo)
    for visitor in (bo, ann):
        visitor.do("leave")
        visitor.disconnect()
    site.wait(3 * 3600)
    assert heard == [
        (events.MemberJoined, 0),
        (events.MemberJoined, 0),
        (events.MemberJoined, 0),
        (events.GameStarted, 0),
        (events.GameDecided, 1),
        (events.GameEnded, 1),
        (events.MemberLeft, 1),
        (events.MemberLeft, 1),
        (events.RoomClosed, 1),
    ]


def test_a_listener_that_fails_undoes_the_change(site, listener):
    ann, _bo = site.open_room("Ann", "Bo")
    listener.hear = lambda event: 1 / 0
    with pytest.raises(ZeroDivisionError):
        ann.do("start")
    assert Room.objects.get().phase == "lobby"
    assert not Game.objects.exists()


def test_a_new_policy_decides_who_sits_who_hosts_the_clock_and_the_rematch(site, monkeypatch):
    monkeypatch.setattr(Policy, "by_kind", {})

    class Heat(Policy):
        kind = "heat"
        seats_newcomers = has_host = offers_rematch = False
        usual_turn_seconds = 20

    players = [Player.objects.create(name=name) for name in ("Ann", "Bo")]
    with lobby.new_table(kind="heat", house_rules={"lose_at": 3}) as table:
        for player in players:
            seating.seat_player(table, player)
        phases.begin_game(table)
    visitors = ann, bo = [Visitor(site, table.room.code, each).connect() for each in players]
    assert ann.state["host"] is None
    assert ann.state["rules"]["turn_seconds"] == 20
    play_out(visitors, bo)
    assert ann.refusal("rematch") == "wrong_phase"
    assert not ann.friend("Cy").watch().state["you"]["has_next_seat"]
