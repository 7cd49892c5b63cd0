"""Who is here and which tables are listed: on Home, in /api/lobby, and live."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, SiteSettings
from rooms.core.actions import lobby
from rooms.core.models import Room
from rooms.meeting.models import Listing
from rooms.meeting.presence import feed, overview
from tests.rooms.meeting.test_quick_match import enter
from tests.support.client import Program, Socket, http
from tests.support.people import Person
from tests.support.sitting import Visitor
from tests.support.waiting import wait_until


@pytest.fixture
def look(client, site):
    """Gets a page as it is now, and not as it was earlier in this second."""

    def look(path):
        overview._overview_in.cache_clear()
        return client.get(path)

    return look


def listed(site, name, *people, **options):
    visitors = site.open_room(*people, **options)
    Room.objects.filter(pk=visitors[0].room_id).update(name=name)
    Listing.objects.create(room_id=visitors[0].room_id)
    return visitors[0].code


def test_only_people_are_counted_and_each_once(site, look):
    assert look("/api/lobby").json() == {"online": 0, "playing": 0, "waiting": 0, "tables": []}
    assert "Nobody is waiting yet" in look("/").text
    assert not Player.objects.exists()

    script = Player.objects.create(name="Script", is_program=True)
    ann, bo, _script = site.open_room("Ann", "Bo", script, bots=["easy"], start=True)
    ann.connect().friend("Watcher").watch()
    site.open_room(ann.player, bots=["easy"], start=True)
    site.open_room("In a lobby")
    enter(site, Player.objects.create(name="Queued script", is_program=True))
    enter(site, enter(site, "Cy"))
    assert look("/api/lobby").json() == {"online": 5, "playing": 2, "waiting": 1, "tables": []}
    assert "1 person is waiting" in look("/").text

    bo.disconnect()
    assert "1 person is playing" in look("/").text


def test_listed_tables_show_with_their_rules_and_free_seats_and_no_other_does(site, look):
    playing = listed(site, "Mid-game", "Ann", "Bo", start=True)
    Visitor(site, playing, Player.objects.create(name="Next")).watch()
    empty = lobby.create_room(host=Player.objects.create(name="Di"), listed=True).code
    open_table = listed(site, "<b>Jokers</b>", "Cy", bots=["easy"], jokers=2)
    [hidden] = site.open_room("Ed")
    Room.objects.filter(code=hidden.code).update(name="Secret")

    tables = look("/api/lobby").json()["tables"]
    assert [(t["code"], t["in_play"], t["people"], t["free_seats"]) for t in tables] == [
        (open_table, False, 1, 5),
        (playing, True, 3, 4),
        (empty, False, 0, 6),
    ]
    assert tables[0]["url"] == f"http://testserver/r/{open_table}"
    assert tables[0]["rules"]["jokers"] == 2
    for path in ("/", "/tables"):
        page = look(path).text
        for shown in ("&lt;b&gt;Jokers", "2 jokers", "5 free seats", "<bdi>Di</bdi>’s table"):
            assert shown in page
        assert f"/r/{open_table}/join" in page
        assert f"/r/{playing}/watch" in page
        assert [word for word in (hidden.code, "Secret", "<b>Jokers") if word in page] == []

    SiteSettings.objects.create(list_rooms=False, quick_match=False)
    assert look("/api/lobby").json()["tables"] == []
    assert open_table not in look("/").text + look("/tables").text


def test_the_queries_do_not_grow_with_tables_or_pages(site):
    class Page:
        language = "en"

        def __init__(self, name):
            self.player = Player.objects.create(name=name)
            lobby.create_room(host=self.player, name=name, listed=True, standing=True)

    pages, counts = [], []
    for size in (1, 15):
        pages += [Page(f"Table {size} {number}") for number in range(size)]
        with CaptureQueriesContext(connection) as queries:
            news = feed._read_news(pages)
        counts.append(len(queries))
    assert counts == [8, 8]
    assert news.site_parts["en"]["listed"].count("<li") == 12
    assert "More open tables" in news.site_parts["en"]["listed"]


def test_a_page_is_told_of_changes_and_only_members_hear_who_is_at_a_table(start_server):
    server = start_server()
    stranger = Socket(f"{server.url}/ws/home/", {})
    assert "Nobody is waiting yet" in stranger.next("home")["parts"]["headcount"]
    assert http.get(f"{server.url}/api/lobby").json()["online"] == 0

    code = Program(server).post("/api/rooms", {"name": "Fridays", "standing": True}).json()["code"]
    ann, bo = Person(server).sign_up("ann"), Person(server)
    ann.post(f"/r/{code}/join")
    bo.post(f"/r/{code}/join", name="Bo")
    assert "Fridays" in ann.get("/").text
    home, seekers = ann.open("/ws/home/"), bo.open("/ws/seekers/")
    assert "Nobody is here" in home.next("home")["parts"][f"company-{code}"]
    at_table, queue = bo.connect(code), bo.open("/ws/queue/")
    wait_until(lambda: "Bo" in home.next("home")["parts"].get(f"company-{code}", ""), "Bo to show")
    assert list(stranger.next("home")["parts"]) == ["headcount"]
    wait_until(lambda: http.get(f"{server.url}/api/lobby").json()["waiting"], "the API's count")
    # Bo is not told of himself.
    seekers.send("ping")
    seekers.next("pong")
    assert [frame["count"] for frame in seekers.frames if "count" in frame] == [0]

    ann.post("/accounts/logout/")
    assert home.close_code() == 4503
    stranger.send("move")
    assert stranger.next("error")["code"] == "unknown_type"
    assert stranger.close_code() == 4403
    at_table.close()
    queue.close()


def test_a_paused_game_is_not_listed(site):
    [ann] = site.open_room("Ann", bots=["easy"], start=True)
    Listing.objects.create(room_id=ann.room_id)
    assert len(overview.read_overview().tables) == 1
    ann.disconnect()
    assert overview.read_overview().tables == ()


@pytest.mark.parametrize("is_standing", [False, True])
def test_a_listed_room_is_shown_only_while_someone_is_there_or_just_was(site, is_standing):
    host = Player.objects.create(name="Ann")
    room = lobby.create_room(host=host, name="Fridays", listed=True, standing=is_standing)
    ann = Visitor(site, room.code, host).connect()
    ann.disconnect()
    site.wait(119)
    assert len(overview.read_overview().tables) == 1
    site.wait(2)
    assert overview.read_overview().tables == ()
    ann.connect()
    assert len(overview.read_overview().tables) == 1
    ann.do("leave")
    assert overview.read_overview().tables == ()
