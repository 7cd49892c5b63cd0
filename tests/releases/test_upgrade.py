"""The upgrade of docs/hosting.md: for a while, a released worker and a new one share a site."""

from contextlib import closing
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from tests.releases.history import RELEASES, install
from tests.support.client import Program, Socket, is_my_turn, start_pair
from tests.support.people import Person
from tests.support.server import Server
from tests.support.services import RedisServer


@pytest.fixture(scope="module")
def workers(postgres, tmp_path_factory):
    """The old worker makes the database and has a game going when the new one migrates it."""
    folder = tmp_path_factory.mktemp("upgrade")
    command = install(RELEASES[-1], folder)
    # The old worker's frames lack the keys that today's schema requires.
    with closing(RedisServer()) as redis, patch.object(Socket, "schema", None):
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Server(folder, command=command, **settings) as old:
            early_game = start_pair(old, lose_at=5)
            early_game[0].move()
            with Server(folder, **settings) as new:
                yield SimpleNamespace(old=old, new=new, early_game=early_game)


def play_to_the_end(sockets):
    while True:
        state = sockets[0].until(lambda s: s["phase"] == "finished" or s["to_move"] is not None)
        for socket in sockets:
            socket.until(lambda other, state=state: other["version"] >= state["version"])
        if state["phase"] == "finished":
            return state
        after = next(socket for socket in sockets if is_my_turn(socket.state)).move()
        sockets[0].until(lambda other, after=after: other["version"] >= after["version"])


def test_a_game_begun_before_the_upgrade_is_played_across_both(workers):
    mover, stayer = workers.early_game
    mover.close()
    moved = mover.program.connect(mover.state["code"], workers.new)
    assert moved.state["you"]["hand"] == mover.state["you"]["hand"]
    path = f"/api/games/{play_to_the_end([moved, stayer])['game']}"
    by_old, by_new = (_get(stayer.program, each, path) for each in (workers.old, workers.new))
    assert len(by_old["rounds"]) >= 3
    assert [each["bids"] for each in by_new["rounds"]] == [r["bids"] for r in by_old["rounds"]]


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")], ids="-then-".join)
def test_what_one_worker_stores_the_other_reads(workers, order):
    first, second = (getattr(workers, name) for name in order)
    ann, bo = Program(first, "Ann"), Program(second, "Bo")
    code = ann.create_room(lose_at=4)
    host, guest = ann.join(code), bo.join(code)
    host.do("rules", rules={"start_cards": 3, "elimination": True})
    host.do("mute", player=bo.id)
    host.do("chat", text="Hello")
    assert guest.next("chat")["lines"][0]["text"] == "Hello"

    host = ann.connect(code, second)
    assert host.state["you"]["muted"] == [bo.id]
    host.do("start")
    guest = bo.connect(code, first)
    assert len(guest.state["you"]["hand"]) == 3
    host.until(lambda state: state["phase"] == "bidding")
    rules = play_to_the_end([host, guest])["rules"]
    assert (rules["lose_at"], rules["elimination"]) == (4, True)


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")], ids="-then-".join)
def test_a_cookie_from_one_worker_is_good_on_the_other(workers, order):
    first, second = (getattr(workers, name) for name in order)
    person = Person(first)
    code = person.play_bots()
    person.sign_up(f"from-{order[0]}")
    assert person.connect(code, second).state["seats"][0]["kind"] == "account"


def test_mutes_made_on_either_worker_hold_on_both_through_a_merge_and_a_deletion(workers):
    ann = Program(workers.old, "Ann")
    code = ann.create_room()
    bo, cy = Person(workers.new), Person(workers.old)
    for person in (bo, cy):
        person.post(f"/r/{code}/join")
    bo_id, cy_id = (person.get("/api/me").json()["id"] for person in (bo, cy))
    ann.connect(code, workers.new).do("mute", player=cy_id)
    ann.connect(code, workers.old).do("mute", player=bo_id)

    assert cy.post("/accounts/delete/").status_code == 200  # The old worker knows no mutes' table.
    Person(workers.new).sign_up("robert")
    account_id = bo.log_in("robert").get("/api/me").json()["id"]
    for worker in (workers.old, workers.new):
        assert ann.connect(code, worker).state["you"]["muted"] == [account_id]


def test_a_standing_table_outlasts_the_old_worker_closing_it_and_deleting_its_host(workers):
    ann, bo = Person(workers.new), Program(workers.new, "Bo")
    code = ann.post("/rooms/new").url.path.rsplit("/", 1)[1]
    ann.post(f"/r/{code}/about/settings", name="Fridays", standing="on")
    bo.post(f"/api/rooms/{code}/join")
    left_by_old = workers.old.shell(f"""
from datetime import timedelta
from django.db.models import F
from accounts.players import delete_player
from rooms import changes, clock
room = Room.objects.filter(pk="{code}")
delete_player(room.get().creator)
room.update(active_at=F("active_at") - timedelta(hours=3))
changes.make_alone(clock.firing("{code}"))
print(room.get().phase)
""")
    assert left_by_old == "closed"
    assert bo.get(f"/api/rooms/{code}/standings").json()["players"][0]["name"] == "Bo"
    mended = workers.new.shell(f"""
from rooms.actions import upkeep
upkeep.catch_up()
room = Room.objects.get(pk="{code}")
print(room.phase, room.name, room.creator, room.named_by_id, room.regulars.count())
""")
    assert mended == "lobby Fridays Bo None 1"


def _get(program, server, path):
    program.server = server
    return program.get(path).json()
