"""What the admin says was done, and what a report records, is what was done."""

from ipaddress import ip_network

import pytest
from django.test import Client

from accounts.models import AddressBan, ModerationEntry
from rooms.chat.models import Report
from rooms.core.models import Room
from rooms.meeting.models import Listing
from tests.support.moderation import act, levels, reported, told
from tests.support.people import new_guest, sign_up


def reported_name(host, reporters=1):
    body = {"name": "Rude", "listed": True}
    code = host.post("/api/rooms", body, content_type="application/json").json()["code"]
    for _ in range(reporters):
        Client().post(f"/r/{code}/report")
    return Report.objects.earliest("pk")


def outcomes():
    return list(Report.objects.values_list("outcome", flat=True))


def test_unlisting_closes_every_report_of_that_name_and_is_logged_once(moderator):
    report = reported_name(new_guest("Troll")[0], reporters=2)
    for tap in range(2):
        assert levels(act(moderator, "take_down", report, tap=tap)) == ["info"]
    assert outcomes() == ["unlisted", "unlisted"]
    assert not Listing.objects.exists()
    assert ModerationEntry.objects.get().action == "Unlisted and unnamed"


def test_unlisting_a_room_twice_is_logged_once(moderator):
    room = reported_name(new_guest("Troll")[0]).room
    for tap in range(2):
        assert levels(act(moderator, "take_down", room, tap=tap)) == ["info"]
    assert ModerationEntry.objects.count() == 1


@pytest.mark.parametrize("since", ["renamed", "gone"])
def test_a_name_that_is_no_longer_there_is_not_recorded_as_removed(moderator, since):
    report = reported_name(new_guest("Troll")[0])
    if since == "renamed":
        Room.objects.update(name="Polite")
    else:
        Room.objects.all().delete()
    assert "No table has that name now" in act(moderator, "take_down", report).text
    assert outcomes() == ["open"]


def test_a_report_of_chat_has_no_table_to_unlist_and_says_so(site, moderator):
    *_, report = reported(site)
    assert "is not about a table’s name" in act(moderator, "take_down", report).text
    assert outcomes() == ["open"]


def test_a_moderator_cannot_close_a_report_on_their_own_table_by_unlisting_it(moderator):
    assert "your own case" in act(moderator, "take_down", reported_name(moderator)).text
    assert outcomes() == ["open"]


def test_a_report_that_was_acted_on_cannot_be_dismissed(site, moderator):
    *_, report = reported(site)
    act(moderator, "mute", report)
    [(level, message)] = told(act(moderator, "dismiss", report))
    assert level == "error"
    assert "Muted" in message
    assert outcomes() == ["mute"]
    assert ModerationEntry.objects.count() == 1


@pytest.mark.parametrize("actions", [("ban", "warn"), ("warn", "ban"), ("dismiss", "ban")])
def test_a_report_keeps_its_gravest_outcome(site, moderator, actions):
    *_, report = reported(site)
    for action in actions:
        act(moderator, action, report)
    assert outcomes() == ["ban"]


def test_an_address_ban_says_that_it_spares_an_account_whose_report_stays_open(site, moderator):
    client, _, report = reported(site)
    sign_up(client, "troll")
    spared = "Troll has an account, which an address ban does not stop."
    assert spared in act(moderator, "ban_address", report).text
    assert spared in act(moderator, "ban_address", report, confirmed="yes").text
    assert AddressBan.objects.get().address == "10.0.0.9"
    assert outcomes() == ["open"]


def test_an_address_ban_closes_a_report_on_a_guest(site, moderator):
    *_, report = reported(site)
    assert levels(act(moderator, "ban_address", report, confirmed="yes")) == ["info"]
    assert outcomes() == ["ban"]


@pytest.mark.parametrize("proxy", ["127.0.0.1", "::1"])
@pytest.mark.parametrize("step", [{}, {"confirmed": "yes"}])
def test_a_trusted_proxys_address_cannot_be_banned(moderator, settings, proxy, step):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.0/8"), ip_network("::1")]
    [(level, message)] = told(act(moderator, "ban_address", new_guest("Bo", proxy)[1], **step))
    assert level == "error"
    assert "X-Forwarded-For" in message
    assert not AddressBan.objects.exists()


def test_an_address_behind_a_trusted_proxy_can_be_banned(moderator, settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.0/8"), ip_network("::1")]
    act(moderator, "ban_address", new_guest("Troll", "2001:db8::7")[1], confirmed="yes")
    assert AddressBan.objects.get().address == "2001:db8::/64"
