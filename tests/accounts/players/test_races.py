"""On PostgreSQL, where requests run side by side: a player goes while they are busy."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Program
from tests.support.people import BSPOKER_WITH_CHEAP_HASHES, PASSWORD, Person
from tests.support.server import Server
from tests.support.waiting import wait_until

# A deletion and a merge reach this table after they have dealt with the player's rooms.
LATE_STEP = "LOCK accounts_moderationentry"
SEATS_WITH_NO_PLAYER = """
    SELECT room_id FROM rooms_member JOIN rooms_room ON room_id = code
    WHERE player_id IS NULL AND bot_level = '' AND (away = '' OR phase = 'lobby')
"""


@pytest.fixture(scope="module")
def server(postgres, new_server):
    database = postgres.new_database()
    with new_server(command=BSPOKER_WITH_CHEAP_HASHES, pace=100, DATABASE_URL=database) as server:
        server.shell(f"User.objects.create_superuser('owner', password={PASSWORD!r})")
        yield server


def query(server, statement, *parameters):
    with psycopg.connect(server.environment["DATABASE_URL"]) as session:
        return session.execute(statement, parameters).fetchall()


def overlap(server, lock, first, second):
    """Holds `first` up at a lock, and lets `second` get as far as it can meanwhile."""

    def waiting():
        return len(query(server, "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"))

    with ThreadPoolExecutor(2) as threads:
        with psycopg.connect(server.environment["DATABASE_URL"]) as holder:
            holder.execute(lock)
            running = [threads.submit(first)]
            wait_until(waiting, "the first to be held up")
            running.append(threads.submit(second))
            # A frame for a locked room waits in the worker, where PostgreSQL cannot show it.
            for _ in range(10):
                if wait(running[1:], timeout=0.03).done or waiting() > 1:
                    break
        return [each.result() for each in running]


@pytest.fixture
def scene(server):
    """A guest in a lobby with a program, which hosts a second room too."""
    host, guest = Program(server, "Host"), Person(server)
    code = host.create_room()
    guest.post(f"/r/{code}/join", name="Racer")
    guest.http.follow_redirects = False
    socket, host_socket = guest.connect(code), host.connect(code)
    socket.do("chat", text="Hello")
    guest_id = socket.state["you"]["player"]
    yield SimpleNamespace(
        guest=guest,
        guest_id=guest_id,
        socket=socket,
        host=host,
        host_socket=host_socket,
        other_room=host.create_room(),
    )
    assert query(server, "SELECT 1 FROM accounts_player WHERE id = %s", guest_id) == []
    assert query(server, SEATS_WITH_NO_PLAYER) == []
    socket.close()
    host_socket.do("ping")
    host_socket.close()
    assert "Traceback" not in server.log  # As a 500 or a close with 1011 leaves.
    assert "lost its player" not in server.log


def deletion(guest):
    return lambda: guest.post("/accounts/delete/").status_code


def merging(guest):
    """Carrying another guest into this browser merges as signing in does, and hashes nothing."""
    other = Person(guest.server)
    link = other.post(f"/api/rooms/{other.play_bots()}/carry").json()["url"]
    return lambda: guest.post(link).status_code


def post(scene, path, **body):
    """To the API, as a browser's forms are handled one at a time."""
    headers = {"X-CSRFToken": scene.guest.http.cookies["csrftoken"]}
    return scene.guest.http.post(path, json=body, headers=headers).status_code


def ask(socket, frame, **fields):
    with suppress(ConnectionClosed):
        return socket.ask(frame, **fields).get("code")


def queue_up(scene):
    socket = scene.guest.open("/ws/queue/")
    return socket.close_code()


# Each with the answers that it may get, once the guest has gone.
ACTIONS = {
    "rename": (lambda s: post(s, "/api/me", name="Renamed"), {401}),
    "join": (lambda s: post(s, f"/api/rooms/{s.other_room}/join"), {401}),
    "make a room": (lambda s: post(s, "/api/rooms"), {401}),
    "queue": (queue_up, {4403, 4503}),
    "chat": (lambda s: ask(s.socket, "chat", text="Bye"), {"not_in_room", None}),
    "report": (lambda s: ask(s.socket, "report", player=s.host.id), {"unauthenticated"}),
    "mute": (lambda s: ask(s.socket, "mute", player=s.host.id), {"unauthenticated"}),
    "be reported": (lambda s: ask(s.host_socket, "report", player=s.guest_id), {"no_such_member"}),
    "be muted": (lambda s: ask(s.host_socket, "mute", player=s.guest_id), {"no_such_member"}),
}


@pytest.mark.parametrize("going", [deletion, merging])
@pytest.mark.parametrize("name", ACTIONS)
def test_an_action_that_meets_its_players_going_is_refused(server, scene, going, name):
    action, refusals = ACTIONS[name]
    status, answer = overlap(server, LATE_STEP, going(scene.guest), lambda: action(scene))
    assert status == 302
    assert answer in refusals
    if name in ("chat", "report", "mute"):
        assert scene.socket.close_code() == 4503


@pytest.mark.parametrize("going", [deletion, merging])
def test_going_waits_for_a_join_that_is_under_way_and_covers_its_seat(server, scene, going):
    room = f"SELECT FROM rooms_room WHERE code = '{scene.other_room}' FOR UPDATE"
    join, _refusals = ACTIONS["join"]
    assert overlap(server, room, lambda: join(scene), going(scene.guest)) == [200, 302]


def test_a_join_that_meets_a_ban_takes_no_seat(server):
    owner, troll = Person(server).log_in("owner"), Program(server)
    code = Program(server).create_room()
    ban = partial(owner.post, "/admin/accounts/player/", action="ban", _selected_action=troll.id)
    _, answer = overlap(server, LATE_STEP, ban, lambda: troll.post(f"/api/rooms/{code}/join"))
    assert answer.json()["code"] == "banned"
    assert query(server, "SELECT 1 FROM rooms_member WHERE player_id = %s", troll.id) == []
    query(server, "DELETE FROM accounts_sanction RETURNING id")


def test_two_taps_on_a_sanction_at_once_impose_one_and_both_succeed(server):
    # Two browsers, so that both requests reach the action.
    browsers = [Person(server).log_in("owner") for _ in range(2)]
    for action in ("mute", "ban_address"):
        fields = {"action": action, "_selected_action": Program(server).id, "confirmed": "yes"}
        taps = (partial(each.post, "/admin/accounts/player/", **fields) for each in browsers)
        for page in overlap(server, LATE_STEP, *taps):
            assert 'class="info"' in page.text
    assert query(server, "SELECT kind FROM accounts_sanction") == [("mute",)]
    assert query(server, "DELETE FROM accounts_addressban RETURNING address") == [("127.0.0.1",)]


def test_a_rename_and_a_deletion_reach_the_chat_of_a_room_they_left_on_another_worker(server):
    def chat_after(path, **fields):
        revision = bo.state["chat_revision"]
        ann.post(path, **fields)
        bo.until(lambda state: state["chat_revision"] > revision)
        bo.do("chat_history")
        *_, history = (frame for frame in bo.frames if frame.get("whole"))
        return [(line["name"], line["text"]) for line in history["lines"]]

    with Server(server.data_dir, DATABASE_URL=server.environment["DATABASE_URL"]) as other_worker:
        program, ann = Program(other_worker, "Bo"), Person(server)
        code = program.create_room()
        bo = program.connect(code)
        ann.post(f"/r/{code}/join", name="Ann")
        ann.connect(code).do("chat", text="Hello")
        ann.post(f"/r/{code}/leave")
        assert chat_after("/name", name="Anna") == [("Anna", "Hello")]
        assert chat_after("/accounts/delete/") == []
