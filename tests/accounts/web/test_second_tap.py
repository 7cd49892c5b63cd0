"""Every form, sent twice to a real server. With PostgreSQL, each tap goes to another worker."""

import itertools
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode

import pytest

from tests.support.client import Program, http
from tests.support.forms import Form, query
from tests.support.people import PASSWORD, Person
from tests.support.program_accounts import token_on
from tests.support.server import Server
from tests.support.waiting import wait_until

TABLES = {
    "players": "accounts_player",
    "users": "auth_user",
    "rooms": "rooms_room",
    "members": "rooms_member WHERE player_id IS NOT NULL",
}
usernames = (f"tapper{number}" for number in itertools.count())


@pytest.fixture(scope="module")
def workers(new_server):
    with ExitStack() as stack:
        first = second = stack.enter_context(new_server())
        if database := first.environment.get("DATABASE_URL"):
            second = stack.enter_context(Server(first.data_dir, DATABASE_URL=database))
        yield first, second


@pytest.fixture
def person(workers):
    return Person(workers[0])


@pytest.fixture(params=["at once", "first answer lost", "first answer kept"])
def tap_twice(request, workers):
    """Gives the page that the second tap leads to."""

    def tap_twice(form):
        if request.param == "at once":
            with ThreadPoolExecutor(2) as threads:
                first, second = threads.map(form.send, workers)
        else:
            first = form.send(workers[0])
            if request.param == "first answer kept":
                form.person.http.cookies.extract_cookies(first)
            second = form.send(workers[1])
        assert first.headers["Location"] == second.headers["Location"]
        return form.receive(second)

    return tap_twice


@contextmanager
def adding(server, **expected):
    def count():
        return {
            name: query(server, f"SELECT COUNT(*) FROM {TABLES[name]}")[0][0] for name in expected
        }

    before = count()
    yield
    assert {name: after - before[name] for name, after in count().items()} == expected


def me(person):
    return person.get("/api/me").json()


def new_room(server):
    return Program(server).create_room()


def test_join_the_table_seats_one_guest(person, tap_twice):
    form = Form(person, f"/r/{new_room(person.server)}", "/join", name="Ann")
    with adding(person.server, players=1, members=1):
        code = tap_twice(form).url.path.removeprefix("/r/")
    assert person.connect(code).state["you"]["seat"] == 1


def test_watch_adds_one_watcher(person, tap_twice):
    code = Program(person.server).create_room(bots=["easy"] * 6)
    form = Form(person, f"/r/{code}", "/watch")
    with adding(person.server, players=1, members=1):
        tap_twice(form)
    assert person.connect(code).state["you"]["seat"] is None


def test_join_by_code_seats_one_guest(person, tap_twice):
    code = new_room(person.server)
    with adding(person.server, players=1, members=1):
        tap_twice(Form(person, "/", "/join", code=code))
    assert person.connect(code).state["you"]["seat"] == 1


@pytest.mark.parametrize("action", ["/play/bots", "/rooms/new"])
def test_a_newcomer_and_then_a_guest_each_open_one_room(person, tap_twice, action):
    for new_players in (1, 0):
        with adding(person.server, players=new_players, rooms=1):
            code = tap_twice(Form(person, "/", action)).url.path.removeprefix("/r/")
        assert person.connect(code).state["you"]["seat"] == 0


@pytest.mark.parametrize("action", ["/quick", "/name"])
def test_quick_match_and_save_make_one_guest(person, tap_twice, action):
    with adding(person.server, players=1):
        tap_twice(Form(person, "/", action, name="Ann"))
    assert "id" in me(person)


def test_sign_up_sign_out_sign_in_and_delete_each_happen_once(person, tap_twice):
    username = next(usernames)
    person.post("/name", name="Ann")
    ann = me(person)
    with adding(person.server, players=0, users=1):
        tap_twice(Form(person, "/accounts/signup/", username=username, password1=PASSWORD))
    assert f"Signed in as <b>{username}</b>" in person.get("/accounts/").text

    assert "You have signed out" in tap_twice(Form(person, "/accounts/", "/logout/")).text
    assert me(person)["code"] == "unauthenticated"

    tap_twice(Form(person, "/accounts/login/", login=username, password=PASSWORD))
    assert me(person) == ann

    tap_twice(Form(person, "/accounts/reauthenticate/", password=PASSWORD))
    with adding(person.server, players=-1, users=-1):
        assert "has been deleted" in tap_twice(Form(person, "/accounts/delete/")).text


def test_a_carry_over_link_moves_the_guest(person, tap_twice):
    old = Person(person.server)
    code = old.play_bots()
    guest, link = me(old), old.post(f"/api/rooms/{code}/carry").json()["url"]
    assert tap_twice(Form(person, link)).url.path == f"/r/{code}"
    assert me(person) == guest


def test_leave_frees_the_seat(person, tap_twice):
    code = new_room(person.server)
    person.post(f"/r/{code}/join")
    assert code not in tap_twice(Form(person, f"/r/{code}", "/leave")).text


def test_share_shares(person, tap_twice):
    code = person.post("/play/bots", bots=1, level="easy", lose_at=3).url.path.removeprefix("/r/")
    replay = f"/games/{person.connect(code).play_to_the_end()['game']}/"
    tap_twice(Form(person, replay, "/share"))
    assert Person(person.server).get(replay).status_code == 200


def test_a_program_is_made_once_and_its_token_is_shown(person, tap_twice):
    person.sign_up(next(usernames))
    with adding(person.server, players=1):
        page = tap_twice(Form(person, "/accounts/programs/", "/programs/", name="Cautious"))
    bearer = {"Authorization": f"Bearer {token_on(page)}"}
    assert http.get(f"{person.server.url}/api/me", headers=bearer).json()["name"] == "Cautious"


def test_a_sign_up_whose_browser_hangs_up_halfway_is_finished(person):
    person.post("/name", name="Ann")
    form = Form(person, "/accounts/signup/", username=next(usernames), password1=PASSWORD)
    body = urlencode(form.fields)
    head = (
        f"POST {form.path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {form.headers['Cookie']}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", person.server.port)) as first_tap:
        first_tap.sendall((head + body).encode())
        person.get("/healthz")  # Lets the server read the form before the browser hangs up.
    made = f"SELECT 1 FROM auth_user WHERE username = '{form.fields['username']}'"
    wait_until(lambda: query(person.server, made), "the first tap to make the account")
    assert "Successfully signed in" in form.receive(form.send()).text
    assert me(person)["name"] == "Ann"


def test_a_name_corrected_between_the_taps_takes_the_same_seat_even_the_last(person, workers):
    code = Program(person.server).create_room(bots=["easy"] * 5)
    first, second = (Form(person, f"/r/{code}", "/join", name=name) for name in ("An", "Ann"))
    with adding(person.server, players=1, members=1):
        first.send(workers[0])
        second.receive(second.send(workers[1]))
    assert person.connect(code).state["seats"][6]["name"] == "Ann"


def test_two_different_forms_at_once_make_one_guest(person, workers):
    forms = [Form(person, "/", "/rooms/new"), Form(person, "/", "/name", name="Ann")]
    with adding(person.server, players=1), ThreadPoolExecutor(2) as threads:
        list(threads.map(Form.send, forms, workers))


def test_two_people_who_want_one_username_at_once_get_one_account_and_one_refusal(workers):
    typed = {"username": next(usernames), "password1": PASSWORD}
    forms = [Form(Person(worker), "/accounts/signup/", **typed) for worker in workers]
    with adding(workers[0], users=1), ThreadPoolExecutor(2) as threads:
        refused, _welcomed = sorted(threads.map(Form.send, forms), key=lambda a: not a.text)
    assert "just been taken" in refused.text or "already exists" in refused.text
