"""Mutes as rows, beside a released worker that knows only the column `muted_ids`."""

from django.db import connection

from accounts.models import PersonalMute, Player
from accounts.players import muted_ids_column, mutes
from accounts.players.merging import merge


def mute_as_released(visitor, *muted_ids):
    Player.objects.filter(pk=visitor.player.pk).update(muted_ids=list(muted_ids))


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


def test_what_a_released_worker_mutes_and_unmutes_survives_the_next_mute(site):
    ann, bo, cy, di = site.open_room("Ann", "Bo", "Cy", "Di")
    ann.do("mute", player=bo.player.pk)
    mute_as_released(ann, cy.player.pk)
    ann.do("mute", player=di.player.pk)
    assert rows() == {("Ann", "Cy"), ("Ann", "Di")}
    assert ann.state["you"]["muted"] == [cy.player.pk, di.player.pk]


def test_a_released_workers_mute_can_be_undone(site):
    ann, bo = site.open_room("Ann", "Bo")
    mute_as_released(ann, bo.player.pk)
    ann.do("mute", player=bo.player.pk, muted=False)
    assert ann.state["you"]["muted"] == []


def test_a_released_workers_mute_follows_a_guest_into_their_account(site):
    ann, bo = site.open_room("Ann", "Bo")
    mute_as_released(ann, bo.player.pk)
    account = Player.objects.create(name="Robert")
    merge(guest=bo.player, account=account)
    assert rows() == {("Ann", "Robert")}
    assert ann.state["you"]["muted"] == [account.pk]


def test_catching_up_adopts_every_mute_and_drops_those_of_deleted_players(site):
    ann, bo = site.open_room("Ann", "Bo")
    gone = Player.objects.create(name="Gone")
    PersonalMute.objects.create(muter=gone, muted=ann.player)
    PersonalMute.objects.create(muter=bo.player, muted=gone)
    mute_as_released(ann, gone.pk, bo.player.pk)
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM accounts_player WHERE id = %s", [gone.pk])
    connection.check_constraints()
    muted_ids_column.catch_up()
    assert list(PersonalMute.objects.values_list("muter", "muted")) == [
        (ann.player.pk, bo.player.pk)
    ]
    assert not muted_ids_column.players_to_adopt()
