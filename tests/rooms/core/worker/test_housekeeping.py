from django.test import Client

from accounts.models import Player, StoredReceipt
from accounts.players.deletion import delete_player
from rooms.core.worker import housekeeping
from tests.support.tables import do_chores

DAY = 24 * 3600


def test_one_guest_who_cannot_be_deleted_stops_nothing_else(site, monkeypatch, caplog):
    def delete_all_but_bo(player):
        assert player.name != "Bo"
        delete_player(player)

    monkeypatch.setattr(housekeeping, "delete_player", delete_all_but_bo)
    for name in ("Ann", "Bo", "Cy"):
        Player.objects.create(name=name, address="192.0.2.1")
    site.wait(91 * DAY)
    for chore in housekeeping.chores():
        housekeeping.attempt(chore)
    assert list(Player.objects.values_list("name", "address")) == [("Bo", "")]
    assert len(caplog.records) == 1


def test_the_answers_kept_for_second_taps_are_gone_within_the_hour(site):
    Client().post("/rooms/new", {"form_id": "first"})
    assert StoredReceipt.objects.exists()
    site.wait(3600)
    do_chores()
    assert not StoredReceipt.objects.exists()
