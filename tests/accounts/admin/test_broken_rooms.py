"""A room that is set aside is shown to moderators, and holds up nothing that they or players do."""

import pytest

from accounts.models import Player
from accounts.players.deletion import delete_player
from accounts.players.merging import merge
from accounts.players.players import rename
from rooms.core.actions import recovery
from rooms.core.models import Member, Room
from tests.support.moderation import act, list_of


@pytest.fixture
def ann(site):
    """She is in a room whose game cannot be read."""
    ann, _bo = site.open_room("Ann", "Bo", start=True)
    Room.objects.update(state={"format": "unreadable"})
    recovery.set_aside(ann.code, ValueError())
    return ann


def test_a_moderator_finds_it_opens_it_and_closes_it(site, ann, moderator):
    site.open_room("Cy")
    assert "1 room is set aside" in moderator.get("/admin/").text
    [room] = moderator.get(list_of(Room), {"phase": "set_aside"}).context["cl"].result_list
    assert "Ann" in moderator.get(f"{list_of(Room)}{room.pk}/change/").text
    act(moderator, "close", room)
    assert Room.objects.get(pk=ann.code).phase == "closed"
    assert "set aside by a fault" not in moderator.get("/admin/").text


def test_its_player_is_renamed_merged_banned_and_deleted_all_the_same(ann, moderator):
    rename(player=ann.player, name="Anne")
    account = Player.objects.create(name="Annie")
    merge(guest=ann.player, account=account)
    assert Member.objects.get(seat=0).player == account
    act(moderator, "ban", account)
    assert account.sanctions.exists()
    delete_player(account)
    assert [player.name for player in Player.objects.filter(user=None)] == ["Bo"]
