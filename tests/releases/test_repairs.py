"""What the first release's workers left, beside the second's, is mended by migrating."""

import time
from types import SimpleNamespace

import pytest
from django.apps import apps

from tests.releases import saved_site
from tests.releases.saved_site import PostgresDatabase, ReturningPlayer, SqliteDatabase, read_rows
from tests.support.server import LAUNCHER, Server
from tests.support.waiting import wait_until

GONE = 9999
DAMAGE = """
UPDATE rooms_room SET phase = 'closed', state = NULL, game_id = NULL, creator_id = NULL,
    named_by_id = {gone} WHERE code = '{standing}';
UPDATE rooms_room SET result = (SELECT result FROM rooms_room WHERE code = '{quick}')
    WHERE code = '{finished}';
DELETE FROM rooms_tablegame WHERE room_id = '{in_play}';
INSERT INTO rooms_tablegame (game_id, room_id, season) VALUES ('deleted', '{standing}', 1);
INSERT INTO rooms_regular (room_id, player_id, seated_at)
    VALUES ('{standing}', {gone}, '2999-01-01');
INSERT INTO accounts_personalmute (muter_id, muted_id) VALUES ({gone}, {ann});
UPDATE accounts_player SET muted_ids = '[{gone}, {ann}]' WHERE id = {bo};
UPDATE accounts_player SET owner_id = {gone} WHERE name = 'Spare';
UPDATE bots_answer SET player_id = {gone} WHERE id = (SELECT min(id) FROM bots_answer);
UPDATE bots_review SET participant_id = {gone}
    WHERE participant_id = (SELECT min(participant_id) FROM bots_review);
INSERT INTO rooms_report_quoted (report_id, player_id) VALUES (2, {gone});
UPDATE rooms_report SET chat = '[{{"player": {gone}, "text": "Gone", "by_accused": false}},
    {{"player": {bo}, "text": "Kept", "by_accused": false}}]' WHERE id = 2;
"""


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("damaged-site")
    is_sqlite = request.param == "sqlite"
    database = (
        SqliteDatabase(folder)
        if is_sqlite
        else PostgresDatabase(request.getfixturevalue("postgres"))
    )
    site = SimpleNamespace(**saved_site.restore("f1e8f3a", database))
    site.ids = {name: seen["/api/me"].get("id") for name, seen in site.seen.items()}
    names = site.rooms | {"in_play": site.rooms["guest's"]}
    database.restore(DAMAGE.format(gone=GONE, ann=site.ids["Ann"], bo=site.ids["Bo"], **names))
    site.before = read_rows(database, {})
    command = [*LAUNCHER, f"--shift-clock={site.saved_at + 60 - time.time()}"]
    with Server(folder, command=command, **saved_site.SETTINGS | database.settings) as server:
        site.rows = lambda table: read_rows(database, {})[table]
        site.players = {name: ReturningPlayer(server, sent) for name, sent in site.headers.items()}
        yield site


def test_every_relation_is_enforced_by_the_database():
    fields = (f for model in apps.get_models(include_auto_created=True) for f in model._meta.fields)
    assert [field for field in fields if field.is_relation and not field.db_constraint] == []


@pytest.mark.parametrize("table", ["bots_answer", "bots_review", "rooms_regular"])
def test_only_the_row_that_referred_to_nothing_is_deleted(site, table):
    assert len(site.rows(table)) == len(site.before[table]) - 1


def test_a_standing_table_that_was_closed_as_idle_is_open_with_a_new_owner(site):
    code, member = site.rooms["standing"], site.players["Zoë"]
    state = member.join(code).state
    assert state["phase"] == "lobby"
    assert state["name"] == "Fridays"
    standings = f"/api/rooms/{code}/standings?season=2"
    rows = member.get(standings).json()["players"]
    assert rows == site.seen["Zoë"][standings]["players"]
    [room] = (room for room in site.rows("rooms_room") if room["code"] == code)
    assert room["owner_id"] in {row["player"] for row in rows if row["kind"] != "program"}


def test_a_game_that_was_not_counted_at_its_table_is(site):
    assert site.rooms["guest's"] in {row["room_id"] for row in site.rows("rooms_tablegame")}


def test_a_mute_that_was_only_in_the_column_is_kept(site):
    assert site.players["Bo"].get("/accounts/download/").json()["muted_players"] == [
        site.ids["Ann"]
    ]


def test_a_report_loses_the_lines_of_a_deleted_player_and_knows_whom_it_quotes(site):
    [chat] = (str(report["chat"]) for report in site.rows("rooms_report") if report["id"] == 2)
    assert "Kept" in chat
    assert "Gone" not in chat
    quoted = {row["player_id"] for row in site.rows("rooms_report_quoted") if row["report_id"] == 2}
    assert site.ids["Bo"] in quoted


def test_a_program_goes_with_its_deleted_owner(site):
    assert "Spare" in {player["name"] for player in site.before["accounts_player"]}
    wait_until(lambda: "Spare" not in {p["name"] for p in site.rows("accounts_player")}, "it to go")


def test_a_finished_game_is_not_shown_with_the_result_of_another(site):
    seats = site.players["Script"].connect(site.rooms["finished"]).state["seats"]
    assert {seat["result"] for seat in seats} == {None}
    assert None not in {seat["place"] for seat in seats}
