"""What one player's action costs must not grow with the rooms that they have open."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from accounts.players.deletion import delete_player
from accounts.players.merging import merge
from accounts.players.players import rename
from rooms.core.actions import lobby
from rooms.core.models import Room
from tests.support.moderation import act


def stored_rooms():
    return {room.code: (room.version, room.active_at, room.due_at) for room in Room.objects.all()}


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return [query["sql"] for query in queries]


def open_more_rooms(player, count=10):
    for _ in range(count):
        lobby.create_room(host=player, bots=["easy"], start=True)


@pytest.mark.parametrize("is_muted", [True, False])
def test_a_mute_that_changes_nothing_only_reads(site, is_muted):
    ann, bo = site.open_room("Ann", "Bo")
    ann.do("mute", player=bo.player.pk, muted=is_muted)
    queries = queries_of(lambda: ann.do("mute", player=bo.player.pk, muted=is_muted))
    assert [sql.split()[0] for sql in queries] == ["SELECT"]


@pytest.mark.parametrize("action", ["mute", "rename"])
def test_a_mute_or_a_rename_leaves_rooms_with_no_socket_alone_and_resets_no_timer(site, action):
    ann, bo, cy = site.open_room("Ann", "Bo", "Cy")

    def act_on(other):
        if action == "mute":
            return queries_of(lambda: ann.do("mute", player=other.player.pk))
        return queries_of(lambda: rename(player=ann.player, name=f"Not {other.player.name}"))

    with_one_room = act_on(bo)
    open_more_rooms(ann.player)
    site.be_down_for(60)
    before = stored_rooms()
    assert len(act_on(cy)) == len(with_one_room)
    version, *timers = before[ann.code]
    assert stored_rooms() == before | {ann.code: (version + 1, *timers)}


def test_a_rename_raises_the_version_of_a_room_where_only_others_have_a_socket(site):
    ann, bo = site.open_room("Ann", "Bo")
    ann.disconnect()
    version = bo.state["version"]
    rename(player=ann.player, name="Anne")
    assert bo.state["version"] == version + 1
    assert bo.state["seats"][0]["name"] == "Anne"


def test_a_mute_is_published_in_the_players_other_tab(site):
    ann, bo = site.open_room("Ann", "Bo")
    [other_tab] = site.open_room(ann.player)
    version = other_tab.state["version"]
    ann.do("mute", player=bo.player.pk)
    assert other_tab.state["version"] == version + 1


@pytest.mark.parametrize("action", ["ban", "merge", "delete"])
def test_a_ban_a_merge_or_a_deletion_reads_all_rooms_together_and_resets_no_timer(
    site, moderator, action
):
    def reads_with(rooms):
        player, account = (Player.objects.create(name=name) for name in ("Ann", "Anne"))
        open_more_rooms(player, rooms)
        site.be_down_for(60)
        active_at = dict(Room.objects.values_list("code", "active_at"))
        actions = {
            "ban": lambda: act(moderator, "ban", player),
            "merge": lambda: merge(guest=player, account=account),
            "delete": lambda: delete_player(player),
        }
        queries = queries_of(actions[action])
        assert dict(Room.objects.values_list("code", "active_at")) == active_at
        return sum(sql.startswith("SELECT") for sql in queries)

    reads_with(1)  # The first request has things to set up.
    assert reads_with(10) == reads_with(1)
