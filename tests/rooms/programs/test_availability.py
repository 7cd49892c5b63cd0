"""Hosts seating the programs that offer themselves."""

from uuid import uuid4

import msgspec
import pytest
from django.contrib.auth.models import User

from accounts.auth.programs import make_program, revoke_token
from accounts.lib.refusals import Refusal
from accounts.models import Player
from rooms.programs import availability
from tests.support.sitting import Visitor, play_out, to_move


@pytest.fixture
def program(site):
    owner = Player.objects.create(name="Owen", user=User.objects.create_user("owen"))
    make_program(owner=owner, name="Cautious")
    program = owner.programs.get()
    program.socket_id = uuid4()
    availability.make_available(
        program=program, socket_id=program.socket_id, worker_id=site.worker_id
    )
    return program


def seat(host, program):
    availability.seat_program(room_id=host.room_id, host=host.player, program_id=program.pk)
    return Visitor(host.site, host.code, program)


def refusal(host, program):
    with pytest.raises(Refusal) as raised:
        seat(host, program)
    return raised.value.code


def invitations(program):
    view = availability.current_snapshot(program.pk).private[program.pk].view
    return msgspec.json.decode(view)["rooms"]


def test_a_host_seats_it_once_and_again_after_removing_it(site, program, client):
    ann, bo = site.open_room("Ann", "Bo", seats=3)
    (listed,) = client.get("/api/programs").json()["programs"]
    assert listed["id"] == program.pk
    assert listed["name"] == "Cautious"
    assert listed["owner"] == "Owen"
    assert refusal(bo, program) == "not_host"
    assert refusal(ann, bo.friend("Stranger").player) == "not_offered"
    seat(ann, program)
    seated = seat(ann, program)
    assert [each["kind"] for each in ann.state["seats"]] == ["guest", "guest", "program"]
    assert invitations(program) == [ann.code]
    ann.do("remove", member=seated.id)
    assert invitations(program) == []
    ann.do("add_bot")
    assert refusal(ann, program) == "room_full"
    bo.do("leave")
    seat(ann, program)
    assert invitations(program) == [ann.code]
    ann.do("start")
    assert refusal(ann, program) == "wrong_phase"


@pytest.mark.parametrize(
    "end",
    [
        lambda site, program: availability.withdraw(program.socket_id),
        lambda site, program: site.be_down_for(6),
        lambda site, program: revoke_token(owner=program.owner, program_id=program.pk),
    ],
    ids=["closed", "worker died", "revoked"],
)
def test_one_whose_offer_has_ended_is_not_seated(site, program, end):
    (ann,) = site.open_room("Ann")
    end(site, program)
    assert refusal(ann, program) == "not_offered"


def test_only_tables_in_use_count_towards_its_limit(site, program):
    *hosts, last = (site.open_room("Ann")[0] for _ in range(availability.MOST_BUSY_TABLES + 1))
    for host in hosts:
        seat(host, program)
    assert refusal(last, program) == "not_offered"
    site.wait(601)
    seat(last, program)
    assert invitations(program)[0] == last.code


def test_the_stand_in_covers_one_that_stalls_though_the_clock_is_off(site, program):
    (ann,) = site.open_room("Ann", turn_seconds=None)
    stalled = seat(ann, program).connect()
    ann.do("start")
    for _ in range(2):
        while to_move([ann, stalled]) is not stalled:
            ann.move(ann.state["you"]["lowest_raise"])
        turn = ann.state["turn"]
        site.wait(14)
        assert ann.state["turn"] == turn
        site.wait(1)
        assert ann.state["turn"] == turn + 1
        if ann.state["phase"] == "reveal":
            ann.do("ready")
            site.wait(0)
    assert stalled.seat["away"] == "timeouts"
    stalled.do("back")
    assert stalled.seat["away"] is None


def test_the_stand_in_takes_the_seat_of_one_that_is_switched_off(site, program):
    (ann,) = site.open_room("Ann")
    seated = seat(ann, program)
    ann.do("start")
    site.wait(14)
    assert seated.seat["away"] is None
    site.wait(1)
    assert seated.seat["away"] == "disconnected"
    assert seated.connect().seat["away"] is None


def test_like_a_bot_it_is_not_waited_for_and_keeps_no_table_going(site, program):
    (ann,) = site.open_room("Ann", lose_at=3)
    seated = seat(ann, program).connect()
    ann.do("start")
    play_out([ann, seated], loser=ann)
    ann.do("rematch")
    site.wait(0)
    assert ann.state["phase"] == "bidding"
    ann.do("leave")
    ann.disconnect()
    assert seated.state["paused"]
    assert seated.state["host"] is None
