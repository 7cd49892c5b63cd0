from accounts.models import Player
from accounts.players.deletion import delete_player
from rooms.core.worker import housekeeping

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
