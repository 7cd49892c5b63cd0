"""Staying in the queue while playing bots, and keeping programs from a table."""

import json
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.lib.refusals import Refusal
from accounts.models import Player
from rooms.core.models import Member, Room
from rooms.core.protocol.frames import milliseconds
from rooms.meeting.presence.headcount import count_people
from rooms.meeting.queue import matchmaking, standby
from tests.rooms.meeting.test_quick_match import enter, view, wait
from tests.support.client import Program
from tests.support.people import Person
from tests.support.sitting import Visitor, play_out


def at_bots(site, name, **options):
    [visitor] = site.open_room(name, bots=["easy"], start=True)
    player = visitor.player
    player.bot_table = visitor
    return open_tab(site, player, **options)


def open_tab(site, player, **options):
    player.socket_id = uuid4()
    standby.stand_by(
        room_id=player.bot_table.room_id,
        player=player,
        socket_id=player.socket_id,
        worker_id=site.worker_id,
        **options,
    )
    return player


def note(player):
    return json.loads(matchmaking.current_snapshot().private[player.pk].view)["at_bots"]


def program(site, name):
    return enter(site, Player.objects.create(name=name, is_program=True))


def seated_at(frame):
    assert frame["type"] == "matched", frame
    return {member.name for member in Member.objects.filter(room__code=frame["code"])}


def test_a_newcomer_is_offered_and_one_acceptance_seats_both(site):
    ann = at_bots(site, "Ann")
    wait(site, 180)
    assert note(ann) == {"type": "standing_by"}
    assert count_people().waiting == 1

    bo = enter(site, "Bo")
    ends_at = milliseconds(timezone.now()) + 15_000
    assert note(ann) == {"type": "offer", "people": ["Bo"], "ends_at": ends_at}
    assert view(bo)["asked"] == 1
    assert view(bo)["starts_at"] is None
    assert view(bo)["bots_at"] == ends_at

    for _tap in range(2):
        standby.accept(ann)
    assert seated_at(note(ann)) == {"Ann", "Bo"}
    assert view(bo) == note(ann)
    assert Room.objects.count() == 2

    ann.bot_table.disconnect()
    turn = ann.bot_table.state["turn"]
    wait(site, 600)
    assert ann.bot_table.state["paused"]
    assert ann.bot_table.connect().state["turn"] == turn
    assert note(open_tab(site, ann)) == view(bo) | {"type": "playing"}
    assert count_people().waiting == 0


def test_a_bot_game_that_was_paused_for_a_match_is_not_in_the_way_of_the_next(site):
    ann, bo = at_bots(site, "Ann"), enter(site, "Bo")
    standby.accept(ann)
    match = [Visitor(site, note(ann)["code"], player).connect() for player in (ann, bo)]
    site.wait(1)
    ann.bot_table.disconnect()
    play_out(match, loser=match[1])
    assert view(enter(site, ann))["type"] == "queue"

    matchmaking.withdraw(ann.socket_id)
    ann.bot_table.connect()
    assert view(enter(site, ann))["type"] == "playing"


def test_an_unanswered_offer_seats_nobody_and_ends_after_15_seconds(site):
    ann, bo = at_bots(site, "Ann"), enter(site, "Bo")
    wait(site, 14.9)
    open_tab(site, ann)
    assert note(ann)["type"] == "offer"
    wait(site, 0.1)
    assert note(ann) == {"type": "passed"}
    assert "asked" not in view(bo)
    with pytest.raises(Refusal, match="no longer on offer"):
        standby.accept(ann)
    assert Room.objects.count() == 1
    assert count_people().waiting == 1
    assert note(open_tab(site, ann))["type"] == "offer"


def test_others_start_on_time_without_someone_who_does_not_answer(site):
    ann, bo, _cy = at_bots(site, "Ann"), enter(site, "Bo"), enter(site, "Cy")
    wait(site, 10)
    assert seated_at(view(bo)) == {"Bo", "Cy"}
    assert note(ann) == {"type": "standing_by"}


@pytest.mark.parametrize(("answer", "names"), [(standby.accept, {"Di"}), (standby.decline, set())])
def test_someone_who_accepts_waits_only_for_the_other_answers(site, answer, names):
    ann, di, bo = at_bots(site, "Ann"), at_bots(site, "Di"), enter(site, "Bo")
    standby.accept(ann)
    assert note(ann) == {"type": "offer", "people": ["Di", "Bo"], "ends_at": None}
    answer(di)
    assert seated_at(view(bo)) == {"Ann", "Bo"} | names


def test_an_acceptance_goes_with_the_person_who_was_offered(site):
    ann, di = at_bots(site, "Ann"), at_bots(site, "Di")
    program(site, "Script")
    standby.accept(ann)
    wait(site, 14)
    matchmaking.withdraw(di.socket_id)
    assert note(ann) == {"type": "standing_by"}
    enter(site, "Bo")
    wait(site, 10)
    assert not Member.objects.filter(player=ann, room__kind="quick").exists()


def test_a_queue_page_in_another_tab_neither_matches_nor_drops_them(site):
    ann = enter(site, at_bots(site, "Ann"))
    assert view(ann)["type"] == "playing"
    assert note(ann)["type"] == "standing_by"


def test_only_someone_who_plays_bots_there_can_wait_at_a_table(site):
    ann, _bo = site.open_room("Ann", "Bo", start=True)
    stranger = Player.objects.create(name="Cy")
    for player, reason in ((ann.player, "not a game against bots"), (stranger, "not in this room")):
        player.bot_table = ann
        with pytest.raises(Refusal, match=reason):
            open_tab(site, player)


def test_people_only_leaves_programs_to_a_table_of_their_own(site):
    ann, one, _two = enter(site, "Ann"), program(site, "One"), program(site, "Two")
    matchmaking.choose_people_only(ann, is_chosen=True)
    assert [waiter["name"] for waiter in view(ann)["waiting"]] == ["Ann"]
    assert view(ann)["starts_at"] is None
    wait(site, 10)
    assert seated_at(view(one)) == {"One", "Two"}

    enter(site, "Bo")
    for second in range(10):
        program(site, f"Script {second}")
        wait(site, 1)
    assert seated_at(view(ann)) == {"Ann", "Bo"}


def test_over_sockets_an_offer_is_for_people_and_the_choice_can_be_in_the_address(start_server):
    server = start_server()
    script = Program(server, "Script")
    waiting = script.open("/ws/queue/")
    assert waiting.ask("people_only", on=True)["code"] == "not_a_person"
    own_table = script.open(f"/ws/rooms/{script.create_room(['easy'])}/queue/")
    assert own_table.receive()["code"] == "not_a_person"
    assert own_table.close_code() == 4403

    ann, bo = Person(server), Person(server)
    at_table = ann.open(f"/ws/rooms/{ann.play_bots()}/queue/")
    assert at_table.receive() == {"type": "standing_by"}
    assert at_table.ask("accept")["code"] == "no_offer"
    bo.post("/name", name="Bo")
    queue = bo.open("/ws/queue/?people_only=true")
    assert [waiter["name"] for waiter in queue.next("queue")["waiting"]] == ["Bo"]
    assert at_table.next("offer")["people"] == ["Bo"]
    at_table.do("decline")
    assert at_table.next("passed") == {"type": "passed"}
    assert at_table.close_code() == 1000
    assert "asked" not in queue.next("queue")
