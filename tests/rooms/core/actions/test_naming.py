import pytest
from django.test import Client

from accounts.models import BlockedWord, Player, SiteSettings
from accounts.players.deletion import delete_player
from rooms.chat.models import Report
from rooms.core.models import Room
from rooms.meeting.models import Listing
from rooms.standing.models import StandingTable
from tests.support.moderation import act, list_of, new_moderator
from tests.support.people import new_guest


def create(client, **body):
    return client.post("/api/rooms", body, content_type="application/json")


@pytest.fixture
def host(site):
    BlockedWord.objects.create(word="badword")
    return new_guest("Ann")[0]


@pytest.mark.parametrize("name", ["Zoë’s 🃏", "<b>x</b>", "نادي الجمعة", "x" * 40])
def test_a_name_is_kept_as_typed_and_shown_as_text(host, name):
    code = create(host, name=f"  {name} ", listed=True).json()["code"]
    assert Room.objects.get().name == name
    assert Listing.objects.exists()
    for page in (host.get(f"/r/{code}/about"), Client().get(f"/r/{code}")):
        assert page.status_code == 200
        assert "<b>x" not in page.text


@pytest.mark.parametrize("name", ["B4DW0RD club", "x" * 41, "a\x00b", "a\u202eb"])
def test_a_bad_name_is_refused_and_changes_nothing(host, name):
    assert create(host, name=name).json()["code"] == "invalid_name"
    assert not Room.objects.exists()
    code = create(host, name="Fine").json()["code"]
    page = host.post(f"/r/{code}/about/settings", {"name": name, "standing": "on"})
    assert page.status_code == 400
    assert page.context["name"] == name
    assert Room.objects.get().name == "Fine"
    assert not StandingTable.objects.exists()


def test_the_operator_can_turn_listing_off(host):
    code = create(host).json()["code"]
    assert 'name="listed"' in host.get(f"/r/{code}/about").text
    SiteSettings.objects.update_or_create(pk=1, defaults={"list_rooms": False})
    assert create(host, listed=True).json()["code"] == "listing_off"
    assert 'name="listed"' not in host.get(f"/r/{code}/about").text
    assert host.post(f"/r/{code}/about/settings", {"listed": "on"}).status_code == 403
    assert not Listing.objects.exists()


def test_a_stranger_reports_a_name_once_and_a_moderator_takes_it_down(host):
    code = create(host, name="<i>Rude</i>", listed=True).json()["code"]
    stranger, moderator = Client(), new_moderator()
    assert f"/r/{code}/report" in stranger.get(f"/r/{code}").text
    for _ in range(2):
        assert stranger.post(f"/r/{code}/report", {"reason": "Look"}).url == "/"
    report = Report.objects.get()
    assert report.accused.name == "Ann"
    assert report.reason == "Look"
    assert "&lt;i&gt;Rude" in moderator.get(list_of(Report)).text

    act(moderator, "take_down", report)
    assert Room.objects.get().name == ""
    assert not Listing.objects.exists()
    assert stranger.get(f"/r/{code}/report").status_code == 404
    delete_player(report.accused)
    assert Report.objects.get().table_name == ""


@pytest.mark.parametrize("sanction", ["mute", "ban"])
def test_a_sanctioned_host_cannot_name_or_list_and_a_ban_unlists(host, sanction):
    create(host, name="Mine", listed=True)
    ann = Player.objects.get()
    act(new_moderator(), sanction, ann, reason="Rude", length="day")
    assert Listing.objects.exists() == (sanction == "mute")
    assert create(host, name="Again").status_code == create(host, listed=True).status_code == 403
