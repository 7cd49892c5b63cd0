"""What a release stored opens whole, and its games go on."""

import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.releases import saved_site
from tests.releases.history import RELEASES
from tests.releases.saved_site import PostgresDatabase, ReturningPlayer, SqliteDatabase, narrowed
from tests.support.client import Socket
from tests.support.people import Person
from tests.support.server import ROOT, Server

# Sessions, rooms and guests expire, so the server's clock starts where the release's stopped.
BSPOKER_AT = """
import sys, time_machine
time_machine.travel({saved_at} + 60).start()
sys.path.insert(0, {root!r})
from config.cli import main
main()
"""


@pytest.fixture(params=RELEASES, scope="module")
def commit(request):
    return request.param


@pytest.fixture(params=["sqlite", "postgresql"], scope="module")
def site(request, commit, tmp_path_factory):
    """The release's data, migrated. The tests share it, and the last one plays on."""
    folder = tmp_path_factory.mktemp("released-site")
    if request.param == "sqlite":
        database = SqliteDatabase(folder)
    else:
        database = PostgresDatabase(request.getfixturevalue("postgres"))
    saved = saved_site.restore(commit, database)
    command = [sys.executable, "-c", BSPOKER_AT.format(root=str(ROOT), **saved)]
    settings = {"BSPOKER_SECRET_KEY": saved_site.SECRET_KEY, **database.settings}
    server = Server(folder, command=command, pace=100, **settings)
    rows_before = database.rows()
    server.run("migrate", check=True)
    rows_after = database.rows()
    players = {name: ReturningPlayer(server, sent) for name, sent in saved["headers"].items()}
    with server:
        yield SimpleNamespace(
            server=server, players=players, rows_before=rows_before, rows_after=rows_after, **saved
        )


def test_migrating_keeps_every_row_and_column(site):
    filled = {table for table, rows in site.rows_before.items() if rows}
    assert filled >= {"game_rating", "rooms_chatline", "rooms_report", "accounts_sanction"}
    for table in filled - {"sqlite_sequence"}:
        kept = [narrowed(row, site.rows_before[table][0]) for row in site.rows_after[table]]
        lost = [row for row in site.rows_before[table] if narrowed(row, row) not in kept]
        if table == "accounts_blockedword":  # Everyday words of other languages are unblocked.
            assert {row["word"] for row in lost} == {"kike", "retard", "retards"}
        else:
            assert lost == [], table


def test_everyone_is_shown_what_they_were_shown_before(site):
    states = [site.seen["Script"][code].get("state", {}) for code in site.rooms.values()]
    assert {state.get("phase") for state in states} >= {"lobby", "bidding", "reveal", "finished"}
    for name, then in site.seen.items():
        now = site.players[name].look_around(site.paths, site.rooms.values())
        for seen in (now, then):  # A download lists its rooms in no set order.
            seen["/accounts/download/"]["rooms"].sort(key=lambda place: place["room"])
        assert narrowed(now, then) == narrowed(then, then), name


def test_passwords_ratings_reports_and_sanctions_hold(site):
    [rated_seat] = (
        seat
        for game in site.seen["Ann"]["/accounts/download/"]["games"]
        for seat in game["seats"]
        if seat["name"] == "Ann"
    )
    assert str(rated_seat["rating"]) in Person(site.server).log_in("ann").get("/games/").text
    reports = Person(site.server).log_in("owner").get("/admin/rooms/report/?outcome=all").text
    assert "Something rude" in reports
    assert "Spite" in reports
    troll = site.players["Troll"].connect(site.rooms["lobby"])
    assert troll.ask("chat", text="Hello")["code"] == "muted"
    assert site.players["Cheat"].open("/ws/queue/").receive()["code"] == "banned"


def test_games_in_progress_are_played_to_the_end(site):
    site.server.terminate()
    site.server.environment["BSPOKER_PACE"] = "0"
    site.server.start()
    for code in (site.rooms["bidding"], site.rooms["reveal"]):
        sockets = [site.players[name].connect(code) for name in ("Script", "Zoë")]
        with ThreadPoolExecutor(2) as threads:
            end, _ = threads.map(Socket.play_to_the_end, sockets)
        record = site.players["Zoë"].get(f"/api/games/{end['game']}").json()
        first_round, then = record["rounds"][0], site.seen["Zoë"][code]["state"]
        assert first_round["hands"][then["you"]["seat"]] == then["you"]["hand"]
        assert first_round["bids"][: len(then["bids"])] == then["bids"]
