from itertools import combinations_with_replacement, pairwise
from unittest.mock import Mock
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from accounts.models import Player, Sanction
from game import ratings
from game.models import Participant, PlayedMove, Rating
from game.profiles import profile_of
from rooms.meeting.models import Ticket
from rooms.meeting.queue import matchmaking
from tests.support.client import is_my_turn
from tests.support.people import log_in, new_guest, sign_up
from tests.support.sitting import Visitor, play_out, play_round, to_move


def people(*names):
    return [Player.objects.create(name=name) for name in names]


def quick_match(site, *players):
    for player in players:
        matchmaking.join_queue(player=player, socket_id=uuid4(), worker_id=site.worker_id)
    site.wait(10)
    matchmaking.start_table_if_due()
    code = Ticket.objects.get(player=players[0]).code
    return [Visitor(site, code, player).connect() for player in players]


def first_loses(site, *players):
    table = quick_match(site, *players)
    play_out(table, loser=table[0])
    return table


def points(*players):
    ratings = {rating.player: rating.points for rating in Rating.objects.all()}
    return [ratings.get(player) for player in players]


def test_a_quick_match_is_rated_by_place_once_and_is_open_to_all(site):
    ann, bo, cy = people("Ann", "Bo", "Cy")
    table = first_loses(site, ann, bo, cy)
    last = PlayedMove.objects.latest("turn")
    sender, move_id = last.receipt.split(":")
    [caller] = (visitor for visitor in table if visitor.player.pk == int(sender))
    caller.do("move", id=move_id, turn=last.turn, move="bs")
    loser, winner, other_winner = points(ann, bo, cy)
    assert loser < 1500 < winner == other_winner
    assert set(Rating.objects.values_list("games", flat=True)) == {1}
    assert profile_of(ann).rating_history == [1500, loser]
    record = Client().get(f"/api/games/{table[0].state['game']}").json()
    assert {seat["rating"] - seat["rating_change"] for seat in record["seats"]} == {1500}


def play_badly_against_the_stand_in(site, player):
    while player.state["phase"] != "finished":
        if is_my_turn(state := player.state):
            player.move("straight-flush:A,s" if state["you"]["lowest_raise"] else "bs")
        site.wait(5)


def test_a_last_move_that_fails_to_commit_rates_nobody(site, monkeypatch):
    ann, _bo = table = quick_match(site, *people("Ann", "Bo"))
    for _ in range(5):
        play_round(table, loser=ann)
        site.wait(11)
    ann.move("straight-flush:A,s")
    caller = to_move(table)
    with monkeypatch.context() as crash, pytest.raises(OperationalError):  # noqa: PT012
        crash.setattr(
            "rooms.core.store.storage.publish_on_commit", Mock(side_effect=OperationalError)
        )
        caller.move("bs")
    assert not Rating.objects.exists()
    caller.move("bs")
    assert list(Rating.objects.values_list("games", flat=True)) == [1, 1]


def test_leaving_counts_as_last_even_if_the_stand_in_wins(site):
    stayer, leaver = table = quick_match(site, *people("Ann", "Bo"))
    for _ in range(5):
        play_round(table, loser=stayer)
        site.wait(11)
    leaver.do("leave")
    play_badly_against_the_stand_in(site, stayer)
    assert leaver.seat["place"] == 1
    assert points(leaver.player)[0] < 1500 < points(stayer.player)[0]


def test_letting_the_stand_in_make_most_moves_counts_as_last(site):
    stayer, idler = quick_match(site, *people("Ann", "Bo"))
    play_badly_against_the_stand_in(site, stayer)
    assert idler.seat["place"] == 1
    assert idler.seat["away"] == "timeouts"
    assert points(idler.player)[0] < 1500
    assert profile_of(idler.player).right_calls.whole == 0


def test_the_same_two_are_rated_three_times_a_day_and_strangers_beside_them_still_are(site):
    ann, bo, cy, di = people("Ann", "Bo", "Cy", "Di")
    for _ in range(3):
        first_loses(site, ann, bo)
    before = points(ann, bo)
    first_loses(site, cy, di, ann, bo)
    assert points(ann, bo) == before
    assert points(cy)[0] < points(di)[0]
    site.wait(25 * 3600)
    first_loses(site, ann, bo)
    assert Rating.objects.get(player=ann).games == 4


def test_games_with_programs_or_bots_and_private_games_are_unrated(site):
    ann, bo = people("Ann", "Bo")
    first_loses(site, ann, bo, Player.objects.create(name="Script", is_program=True))
    private = site.open_room(ann, bo, start=True, lose_at=3)
    play_out(private, loser=private[0])
    matchmaking.join_queue(player=ann, socket_id=uuid4(), worker_id=site.worker_id)
    matchmaking.play_bots(ann)
    against_bots = Visitor(site, Ticket.objects.get(player=ann).code, ann).connect()
    play_badly_against_the_stand_in(site, against_bots)
    assert Participant.objects.filter(player=ann).exclude(finished_at=None).count() == 3
    assert not Rating.objects.exists()
    assert Client().get(f"/api/games/{against_bots.state['game']}").status_code == 403


def test_a_rating_carries_over_on_sign_up_and_a_merge_keeps_the_accounts(site):
    (first_browser, ann), (second_browser, guest) = new_guest("Ann"), new_guest("Guest")
    first_loses(site, guest, ann)
    [won] = points(ann)
    sign_up(first_browser, "ann")
    first_loses(site, guest, *people("Bo"))
    log_in(second_browser, "ann")
    profile = profile_of(ann)
    assert profile.rating.points == won
    assert profile.rating_history == [1500, won]
    assert profile.survived.whole == 2


def test_the_leaderboard_lists_accounts_with_enough_games_and_no_ban(site, client):
    assert "Nobody is on it yet" in client.get("/leaderboard/").text
    rows = [
        ("Second", 30, 10),
        ("First", 31, 50),
        ("New", 40, 9),
        ("Guest", 40, 50),
        ("Banned", 40, 50),
    ]
    for name, mu, games in rows:
        user = None if name == "Guest" else User.objects.create(username=name)
        player = Player.objects.create(name=name, user=user)
        Rating.objects.create(player=player, mu=mu, sigma=2, games=games)
    Sanction.objects.create(player=player, kind="ban", reason="Cheating")
    leaders = client.get("/leaderboard/").context["leaders"]
    assert [(rating.player.name, rating.points) for rating in leaders] == [
        ("First", 1740),
        ("Second", 1700),
    ]


@pytest.mark.parametrize("size", [2, 3, 4])
def test_among_equals_a_better_place_gains_more_and_a_tie_the_same(site, size):
    for cards in combinations_with_replacement(range(3), size - 1):
        places = [1 + sum(other < own for other in cards) for own in cards] + [size]
        seats = [Participant(player=people("Ann")[0], place=place) for place in places]
        ratings.rate(seats, timezone.now())
        for one, other in pairwise(seats):
            assert (one.rating_change > other.rating_change) == (one.place < other.place)
            assert (one.rating_change == other.rating_change) == (one.place == other.place)
        assert seats[-1].rating_change == -105  # As for a duel, whatever the table's size.


def test_the_result_shows_each_change_of_rating_and_places_a_leaver_last(site):
    stayer, leaver = quick_match(site, *people("Ann", "Bo"))
    leaver.do("leave")
    play_badly_against_the_stand_in(site, stayer)
    won, lost = stayer.seat["result"], leaver.seat["result"]
    assert won["final_place"] == 1
    assert won["rating"] == 1605
    assert won["rating_change"] == 105
    assert lost["final_place"] == 2
    assert lost["forfeited"] is True
    assert lost["unrated"] is None
    assert [(each.seat["wins"], each.seat["losses"]) for each in (stayer, leaver)] == [
        (1, 0),
        (0, 1),
    ]


def test_the_result_says_why_a_game_was_unrated(site):
    ann, bo = people("Ann", "Bo")
    private = site.open_room(ann, bo, start=True, lose_at=3)
    play_out(private, loser=private[0])
    [against_bots] = site.open_room(ann, bots=["easy"], start=True, lose_at=3)
    play_badly_against_the_stand_in(site, against_bots)
    with_program = first_loses(site, ann, Player.objects.create(name="Script", is_program=True))
    *_, fourth = [first_loses(site, ann, bo) for _ in range(4)]
    shown = [private[0], against_bots, with_program[0], fourth[0]]
    reasons = [visitor.seat["result"]["unrated"] for visitor in shown]
    assert reasons == ["private", "bots", "program", "met_too_often"]
