"""On PostgreSQL, where requests run side by side: a player goes while they are busy."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Program
from tests.support.people import PASSWORD, Person
from tests.support.server import Server

TRIES = 12


@pytest.fixture(scope="module")
def server(postgres, tmp_path_factory):
    """Leaving it fails if it has logged a traceback, as a 500 or a close with 1011 does."""
    limits = {f"BSPOKER_LIMIT_{name}": "1000/second" for name in ("CHAT", "REPORTS", "REQUESTS")}
    folder = tmp_path_factory.mktemp("races")
    with Server(folder, pace=100, DATABASE_URL=postgres.new_database(), **limits) as server:
        yield server


def query(server, statement, *parameters):
    with psycopg.connect(server.environment["DATABASE_URL"]) as session:
        return session.execute(statement, parameters).fetchall()


def at_once(*actions):
    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(lambda action: action(), actions))


def deletion(person):
    return lambda: person.post("/accounts/delete/")


def merging(person):
    """Carrying another guest into this browser merges as signing in does, and hashes nothing."""
    other = Person(person.server)
    link = other.post(f"/api/rooms/{other.play_bots()}/carry").json()["url"]
    return lambda: person.post(link)


@pytest.mark.parametrize("going", [deletion, merging])
def test_a_player_who_goes_mid_action_breaks_nothing(server, going):
    rng, host = Random(1), Program(server, "Host")
    statuses, close_codes = set(), set()
    for attempt in range(TRIES):
        home, *others = (host.create_room() for _ in range(4))
        person = Person(server)
        person.post(f"/r/{home}/join", name="Racer")
        racer, at_home = person.connect(home), host.connect(home)
        go, person.http.follow_redirects = going(person), False
        racer_id, delay = racer.state["you"]["player"], rng.uniform(0, 0.1)

        def leave(go=go, delay=delay):
            time.sleep(delay)  # To land at a different moment of the others' work each time.
            return [go()]

        def talk(socket, about):
            with suppress(ConnectionClosed):
                for number in range(3):
                    socket.ask("chat", text=f"Line {number}")
                    socket.ask("report", player=about)
                    socket.ask("mute", player=about, muted=number != 1)
            return []

        answers = at_once(
            leave,
            lambda tab=person: [tab.post("/name", name=f"Racer {n}") for n in range(3)],
            lambda tab=person, codes=others: [tab.post(f"/r/{code}/join") for code in codes],
            lambda tab=person: [tab.post("/play/bots", bots=n) for n in (1, 2, 3)],
            lambda socket=racer: talk(socket, host.id),
            lambda socket=at_home, about=racer_id: talk(socket, about),
        )
        statuses |= {answer.status_code for some in answers for answer in some}
        assert query(server, "SELECT 1 FROM accounts_player WHERE id = %s", racer_id) == [], attempt
        at_home.do("ping")
        for socket in (racer, at_home):
            socket.close()
            close_codes.add(socket.connection.close_code)

    assert max(statuses) < 500
    assert close_codes <= {1000, 4403, 4503}
    empty_seats = """
        SELECT room_id FROM rooms_member JOIN rooms_room ON room_id = code
        WHERE player_id IS NULL AND bot_level = '' AND (away = '' OR phase = 'lobby')
    """
    assert query(server, empty_seats) == []
    assert query(server, "SELECT deadlocks FROM pg_stat_database WHERE deadlocks > 0") == []
    assert "lost its player" not in server.log


def test_two_taps_on_a_sanction_at_once_impose_one_and_both_succeed(server):
    server.shell(f"User.objects.create_superuser('owner', password={PASSWORD!r})")
    # Two browsers, so that both requests reach the action.
    browsers = [Person(server).log_in("owner") for _ in range(2)]
    for action in ("mute", "ban", "ban_address"):
        fields = {"action": action, "_selected_action": Program(server).id, "confirmed": "yes"}
        pages = at_once(
            *(lambda b=b, f=fields: b.post("/admin/accounts/player/", **f) for b in browsers)
        )
        assert ['class="info"' in page.text for page in pages] == [True, True]
    assert query(server, "SELECT kind FROM accounts_sanction ORDER BY id") == [("mute",), ("ban",)]
    assert query(server, "DELETE FROM accounts_addressban RETURNING address") == [("127.0.0.1",)]
