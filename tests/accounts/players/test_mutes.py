from accounts.models import PersonalMute, Player
from accounts.players import mutes
from accounts.players.merging import merge


def rows():
    return set(PersonalMute.objects.values_list("muter__name", "muted__name"))


def test_a_mute_is_a_row_and_is_copied_to_the_column(site):
    ann, bo = site.open_room("Ann", "Bo")
    ann.do("mute", player=bo.player.pk)
    assert rows() == {("Ann", "Bo")}
    assert Player.objects.get(name="Ann").muted_ids == [bo.player.pk]
    ann.do("mute", player=bo.player.pk, muted=False)
    assert rows() == set()
    assert Player.objects.get(name="Ann").muted_ids == []


def test_one_mute_too_many_ends_the_oldest(site, monkeypatch):
    monkeypatch.setattr(mutes, "MOST_MUTED", 2)
    ann, *others = site.open_room("Ann", "Bo", "Cy", "Di")
    for other in reversed(others):
        ann.do("mute", player=other.player.pk)
    assert rows() == {("Ann", "Cy"), ("Ann", "Bo")}


def test_a_mute_follows_a_guest_into_their_account(site):
    ann, bo = site.open_room("Ann", "Bo")
    ann.do("mute", player=bo.player.pk)
    account = Player.objects.create(name="Robert")
    merge(guest=bo.player, account=account)
    assert rows() == {("Ann", "Robert")}
    assert ann.state["you"]["muted"] == [account.pk]
