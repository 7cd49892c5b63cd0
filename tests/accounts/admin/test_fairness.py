"""Whom a moderator may act on, second taps, and players who try to get away."""

import re
from collections import Counter

import pytest
from django.contrib.auth.models import User
from django.test import Client

from accounts.auth.identity import player_of
from accounts.models import AddressBan, BlockedWord, ModerationEntry, Player, Sanction
from rooms.chat.models import Report
from rooms.core.models import Room
from tests.support.moderation import act, levels, list_of, new_moderator, reported, told
from tests.support.people import delete_account, log_in, new_guest, player_id, sign_up


def staff_player(username):
    return player_of(User.objects.get(username=username))


@pytest.mark.parametrize("action", ["warn", "rename", "mute", "ban", "ban_address"])
def test_a_moderator_cannot_sanction_a_superuser_a_colleague_or_themselves(
    moderator, admin_user, action
):
    new_moderator("colleague")
    staff = [staff_player(username) for username in (admin_user.username, "colleague", "mod")]
    Player.objects.update(address="10.0.0.9")
    for player in staff:
        assert levels(act(moderator, action, player, confirmed="yes")) == ["error"]
    assert not Sanction.objects.exists()
    assert not AddressBan.objects.exists()


def test_a_refused_player_does_not_stop_the_action_for_the_others(moderator, admin_user):
    rows = [player_of(admin_user).pk, new_guest("Troll")[1].pk]
    data = {"action": "ban", "index": 0, "_selected_action": rows}
    assert levels(moderator.post(list_of(Player), data, follow=True)) == ["error", "info"]
    assert Sanction.objects.get().player.name == "Troll"


@pytest.mark.parametrize("lifter", ["themselves", "a colleague"])
def test_only_a_superuser_lifts_a_sanction_on_staff(moderator, admin_client, lifter):
    act(admin_client, "ban", staff_player("mod"))
    client = moderator if lifter == "themselves" else new_moderator("colleague")
    assert levels(act(client, "lift", Sanction.objects.get())) == ["error"]
    assert Sanction.objects.get().is_in_force
    act(admin_client, "lift", Sanction.objects.get())
    assert not Sanction.objects.get().is_in_force


def test_a_moderator_cannot_close_a_report_on_themselves(site, moderator):
    ann, mod = site.open_room("Ann", staff_player("mod"))
    ann.do("report", player=mod.player.pk)
    assert "your own case" in act(moderator, "dismiss", Report.objects.get()).text
    assert "yourself" in act(moderator, "ban_address", Report.objects.get(), confirmed="yes").text
    assert Report.objects.get().outcome == "open"


@pytest.mark.parametrize("action", ["dismiss", "warn", "rename", "mute", "ban", "ban_address"])
def test_a_second_tap_on_an_outcome_succeeds_and_does_nothing(site, moderator, action):
    *_, report = reported(site)
    for tap in range(2):
        # The field makes the two forms differ, as when they come from two tabs.
        assert levels(act(moderator, action, report, confirmed="yes", tap=tap)) == ["info"]
    assert ModerationEntry.objects.count() == 1
    assert Sanction.objects.count() + AddressBan.objects.count() == (action != "dismiss")


def test_a_second_tap_on_lift_close_or_add_succeeds_and_does_nothing(site, moderator):
    *_, report = reported(site)
    act(moderator, "mute", report)
    for tap in range(2):
        assert levels(act(moderator, "lift", Sanction.objects.get(), tap=tap)) == ["info"]
        assert levels(act(moderator, "close", Room.objects.get(), tap=tap)) == ["info"]
        word = {"word": "turnip", "tap": tap}
        assert levels(moderator.post(f"{list_of(BlockedWord)}add/", word, follow=True)) == [
            "success"
        ]
    actions = Counter(ModerationEntry.objects.values_list("action", flat=True))
    assert actions["Lifted: Mute"] == 1
    assert actions["Closed"] == 1


def test_a_longer_or_a_later_sanction_is_no_second_tap(site, moderator):
    _, troll = new_guest("Troll")
    act(moderator, "mute", troll, length="hour")
    act(moderator, "mute", troll, length="week")
    site.be_down_for(600)
    act(moderator, "mute", troll, length="week")
    assert Sanction.objects.count() == 3


def test_a_deleted_player_is_not_recorded_as_banned_and_their_address_can_still_be(site, moderator):
    client, _, report = reported(site)
    delete_account(client)
    [(level, message)] = told(act(moderator, "ban", report))
    assert level == "error"
    assert "has been deleted" in message
    assert Report.objects.get().outcome == "open"
    for tap in range(2):
        assert levels(act(moderator, "ban_address", report, confirmed="yes", tap=tap)) == ["info"]
    assert AddressBan.objects.get().address == "10.0.0.9"


@pytest.mark.parametrize("has_account", [False, True])
def test_deleting_ones_data_is_no_way_out_of_a_ban(site, moderator, has_account):
    client, troll, report = reported(site)
    if has_account:
        sign_up(client, "troll")
    act(moderator, "ban", report, length="hour")
    delete_account(client)
    assert not Player.objects.filter(pk=troll.player.pk).exists()
    assert "banned until 2030-01-01 01:00 UTC" in client.post("/play/bots").text
    act(moderator, "lift", Sanction.objects.get())
    assert client.post("/play/bots", {"bots": 1}).status_code == 302


@pytest.mark.parametrize("banned", ["guest", "account"])
def test_signing_in_joins_ones_ban_to_the_others_seat_which_is_given_up(site, moderator, banned):
    laptop, account = new_guest("Troll")
    sign_up(laptop, "troll")
    phone, guest = new_guest("Lucky Otter")
    banned, seated = (guest, account) if banned == "guest" else (account, guest)
    ann, _ = site.open_room("Ann", seated)
    act(moderator, "ban", banned)
    log_in(phone, "troll")
    assert [seat["name"] for seat in ann.state["seats"]] == ["Ann"]


@pytest.mark.parametrize("then", ["the ban is lifted", "someone else signs in"])
def test_signing_up_and_out_is_no_way_out_of_a_ban(site, moderator, then):
    sign_up(Client(), "sibling")
    client, _, report = reported(site)
    act(moderator, "ban", report)
    sign_up(client, "troll")
    client.post("/accounts/logout/")
    assert "You are banned" in client.post("/play/bots").text
    assert "You are banned" in client.get("/accounts/signup/").text
    if then == "the ban is lifted":
        act(moderator, "lift", Sanction.objects.get())
    else:
        log_in(client, "sibling")
    assert client.post("/play/bots").status_code == 302


@pytest.mark.parametrize("action", ["mute", "rename"])
def test_signing_out_is_no_way_out_of_a_mute_or_a_locked_name(site, moderator, action):
    client, _, report = reported(site)
    sign_up(client, "troll")
    act(moderator, action, report, length="hour")
    client.post("/accounts/logout/")
    for refused in (client.post("/play/bots"), client.get("/accounts/signup/")):
        assert refused.status_code == 403
        assert "until 2030-01-01 01:00 UTC" in refused.text
        assert "Sign in to play" in refused.text
    site.be_down_for(3601)
    assert client.post("/play/bots").status_code == 302


def test_a_mute_of_a_guest_whose_merge_waits_outlasts_signing_out(site, moderator):
    laptop, account = new_guest("Troll")
    sign_up(laptop, "troll")
    phone, guest = new_guest("Lucky Otter")
    site.open_room(account, guest, start=True)
    log_in(phone, "troll")
    act(moderator, "mute", guest)
    phone.post("/accounts/logout/")
    assert "You are muted" in phone.post("/play/bots").text


def test_a_warned_player_who_signs_out_may_play_as_a_guest(site, moderator):
    client, _, report = reported(site)
    sign_up(client, "troll")
    act(moderator, "warn", report)
    client.post("/accounts/logout/")
    assert client.post("/play/bots").status_code == 302


def test_deleting_after_a_sanction_has_ended_leaves_nobody_behind(site, moderator):
    client, _, report = reported(site)
    act(moderator, "mute", report, length="hour")
    site.be_down_for(3601)
    delete_account(client)
    assert player_id(client) is None
    assert not Sanction.objects.exists()


@pytest.mark.parametrize("ending", ["lifted", "expired"])
def test_a_mute_that_has_ended_is_not_announced(site, moderator, ending):
    client, _, report = reported(site)
    act(moderator, "mute", report, length="hour")
    if ending == "lifted":
        act(moderator, "lift", Sanction.objects.get())
    else:
        site.be_down_for(3601)
    assert "You are muted" not in client.get("/").text


def test_a_rename_is_announced_without_a_lock_that_has_ended(site, moderator):
    client, _, report = reported(site)
    act(moderator, "rename", report, length="hour", reason="Rude")
    site.be_down_for(3601)
    assert "A moderator has changed your name. Reason: Rude." in client.get("/").text


def test_no_two_sections_of_the_admin_have_one_name(admin_client):
    names = re.findall(r'class="section"[^>]*>([^<]+)', admin_client.get("/admin/").text)
    assert names == ["Email", "Game", "Players", "Rooms", "Users and groups"]
