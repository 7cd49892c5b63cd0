"""What a guest's rating, mutes and results become when they sign in."""

import pytest
from django.test import Client

from accounts.models import Player
from accounts.players import merging, mutes
from game.models import Game, Participant, Rating
from tests.support.people import log_in, new_guest, player_id, sign_up
from tests.support.sitting import play_out


@pytest.fixture
def account(site):
    client = Client()
    sign_up(client, "ann")
    return Player.objects.get(pk=player_id(client))


def rated_guest():
    client, guest = new_guest("Lucky Otter")
    Rating.objects.create(player=guest, mu=30, sigma=5, games=4)
    game = Game.objects.create(rules={})
    Participant.objects.create(game=game, seat=0, player=guest, rating=1700, rating_change=20)
    return client


def test_an_account_with_no_rating_takes_the_guests_with_its_history(account):
    log_in(rated_guest(), "ann")
    assert list(Rating.objects.values_list("player", "mu", "games")) == [(account.pk, 30, 4)]
    assert account.participations.get().rating == 1700


def test_an_account_with_a_rating_keeps_its_own(account):
    Rating.objects.create(player=account, mu=20, sigma=5, games=9)
    log_in(rated_guest(), "ann")
    assert list(Rating.objects.values_list("player", "mu", "games")) == [(account.pk, 20, 9)]
    assert account.participations.get().rating is None


def test_mutes_by_and_of_the_guest_pass_to_the_account_once_and_never_of_itself(site, account):
    client, guest = new_guest("Lucky Otter")
    otter, ann, bo, cy = site.open_room(guest, account, "Bo", "Cy")
    for muter, muted in [(otter, ann), (ann, otter), (otter, cy), (bo, otter), (bo, ann)]:
        muter.do("mute", player=muted.player.pk)
    cy.do("mute", player=guest.pk)
    log_in(client, "ann")
    for visitor, muted in [(ann, [cy.player.pk]), (bo, [account.pk]), (cy, [account.pk])]:
        assert visitor.state["you"]["muted"] == muted
        assert mutes.muted_by(visitor.player) == muted


def test_a_guest_who_played_against_their_own_account_is_not_called_deleted(site, account):
    client, guest = new_guest("Lucky Otter")
    table = site.open_room(account, guest, "Bo", start=True, lose_at=3)
    play_out(table, loser=table[1])
    log_in(client, "ann")
    on_result_screen = [seat["name"] for seat in table[2].state["seats"]]
    in_record = [seat.shown_name for seat in Participant.objects.all()]
    assert on_result_screen == in_record == ["ann", "Guest", "Bo"]


def test_a_guest_who_beat_their_own_account_is_still_the_winner(site, account):
    client, guest = new_guest("Lucky Otter")
    table = ann, _otter = site.open_room(account, guest, start=True, lose_at=3)
    play_out(table, loser=ann)
    log_in(client, "ann")
    assert ann.state["you"]["verdict"] == "win"
    assert account.participations.get().place == 1


@pytest.mark.parametrize("is_winner_carried", [False, True])
def test_after_a_move_to_another_browser_the_winners_seat_is_still_theirs(site, is_winner_carried):
    table = winner, bo = site.open_room("Ann", "Bo", start=True, lose_at=3)
    play_out(table, loser=bo)
    other = bo.friend("Ann").join()
    winner.do("leave")
    carried, present = (winner, other) if is_winner_carried else (other, winner)
    merging.carry(guest=carried.player, present=present.player)
    assert [seat["name"] for seat in bo.state["seats"]] == ["Ann", "Bo"]
    assert carried.state["you"]["verdict"] == "win"
    assert carried.seat["away"] is None


def test_signing_out_while_a_merge_waits_gives_up_the_guests_seat_and_merges(site, account):
    client, guest = rated_guest(), Player.objects.get(name="Lucky Otter")
    _otter, ann = site.open_room(guest, account, start=True)
    hand = ann.state["you"]["hand"]
    log_in(client, "ann")
    client.post("/accounts/logout/")
    assert Rating.objects.get().player == account
    assert ann.state["you"]["hand"] == hand
    assert [seat["away"] for seat in ann.state["seats"]] == ["left", None]
    assert account.participations.get(game=ann.state["game"]).seat == 1
