"""A moderator's whole job, through the admin's own pages."""

import re

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.lib.refusals import Refusal
from accounts.models import AddressBan, BlockedWord, ModerationEntry, Player, Sanction, SiteSettings
from game.models import Game
from rooms.chat.models import Report
from rooms.core.models import Room
from tests.support.moderation import act, list_of, reported
from tests.support.people import (
    PASSWORD,
    delete_account,
    link_in,
    log_in,
    new_guest,
    player_id,
    sign_up,
)
from tests.support.sitting import Visitor, play_round


def test_the_queue_shows_open_reports_with_their_evidence_as_text(site, moderator):
    *_, report = reported(site, "<i>Troll</i>")
    for path in (list_of(Report), f"{list_of(Report)}{report.pk}/change/"):
        page = moderator.get(path).text
        assert "&lt;script&gt;nasty" in page
        assert "<script>nasty" not in page
        assert "<i>Troll" not in page
    act(moderator, "dismiss", report)
    assert "nasty" not in moderator.get(list_of(Report)).text
    assert "nasty" in moderator.get(list_of(Report) + "?outcome=all").text
    assert not Sanction.objects.exists()


def test_a_warning_is_shown_once(site, moderator):
    client, _, report = reported(site)
    act(moderator, "warn", report, reason="Be kind")
    assert "warned you. Reason: Be kind." in client.get("/").text
    assert "warned you" not in client.get("/").text


def test_a_rename_replaces_the_name_and_locks_it_for_a_time(site, moderator):
    client, troll, report = reported(site)
    act(moderator, "rename", report, length="hour")
    assert troll.seat["name"] != "Troll"
    assert "locked it until 2030-01-01 01:00 UTC" in client.post("/name", {"name": "Troll"}).text
    site.be_down_for(3601)
    assert client.post("/name", {"name": "Nice"}).status_code == 302


def test_a_mute_says_why_and_until_when_and_can_be_lifted(site, moderator):
    _, troll, report = reported(site)
    act(moderator, "mute", report, length="day", reason="Insults")
    with pytest.raises(Refusal, match=r"until 2030-01-02 00:00 UTC\. Reason: Insults"):
        troll.do("chat", text="Hello?")
    act(moderator, "lift", Sanction.objects.get())
    troll.do("chat", text="Sorry")
    assert [
        (str(entry.moderator), entry.action) for entry in ModerationEntry.objects.order_by("pk")
    ] == [
        ("mod", "Mute (until 2030-01-02 00:00 UTC): Insults"),
        ("mod", "Lifted: Mute"),
    ]


@pytest.mark.parametrize("escape", ["none", "sign up", "log in"])
def test_a_ban_hands_the_seat_to_the_stand_in_and_survives_sign_up_and_merging(
    site, moderator, escape
):
    sign_up(Client(), "clean")
    client, troll, report = reported(site)
    act(moderator, "ban", report, length="forever", reason="Abuse")
    assert troll.seat["away"] == "left"
    if escape == "sign up":
        sign_up(client, "fresh")
    if escape == "log in":
        log_in(client, "clean")
    for response in (client.post("/play/bots"), client.post(f"/r/{troll.code}/join")):
        assert response.status_code == 403
        assert "banned for good. Reason: Abuse." in response.text
    assert Report.objects.get().outcome == "ban"


def test_an_address_ban_warns_first_ends_and_spares_accounts(site, moderator):
    neighbour = Client(REMOTE_ADDR="10.0.0.9")
    sign_up(neighbour, "neighbour")
    _, troll, report = reported(site)
    assert "needs an end" in act(moderator, "ban_address", report, length="forever").text
    assert "Addresses are shared" in act(moderator, "ban_address", report, length="hour").text
    assert not AddressBan.objects.exists()
    act(moderator, "ban_address", report, length="hour", confirmed="yes")

    new_cookie = Client(REMOTE_ADDR="10.0.0.9")
    assert troll.seat["away"] == "left"
    for path in ("/play/bots", "/accounts/signup/", "/api/guests"):
        assert new_cookie.post(path, "", "text/plain").status_code == 403
    assert neighbour.post("/play/bots").status_code == 302
    assert Client(REMOTE_ADDR="10.0.0.10").post("/play/bots").status_code == 302
    site.be_down_for(3601)
    assert new_cookie.post("/play/bots").status_code == 302


def test_a_moderator_closes_a_room_and_its_reported_game_stays_as_evidence(site, moderator):
    reported(site)
    act(moderator, "close", Room.objects.get())
    assert Room.objects.get().phase == "closed"
    assert Report.objects.get().game is not None


def test_a_moderator_edits_the_word_filter_and_the_notice_but_not_the_features(site, moderator):
    moderator.post(f"{list_of(BlockedWord)}add/", {"word": "turnip"})
    moderator.post(moderator.get(list_of(SiteSettings)).url, {"notice": "Restart at <noon>"})
    assert "not allowed here" in Client().post("/name", {"name": "Turnip"}).text
    assert "Restart at &lt;noon&gt;" in Client().get("/accounts/login/").text
    assert SiteSettings.load().sign_up
    assert ModerationEntry.objects.count() == 2


def test_search_finds_players_rooms_games_and_chat(site, moderator):
    _, troll, _ = reported(site)
    site.open_room("Someone", "Else", start=True)[0].do("chat", text="Hello")
    for path, query in [
        ("accounts/player", "q=troll"),
        ("accounts/player", "q=10.0.0.9"),
        ("rooms/room", f"q={troll.code.lower()}"),
        ("rooms/room", f"player={troll.player.pk}"),
        ("game/game", "q=troll&finished=no"),
        ("rooms/chatline", "q=nasty"),
        ("rooms/chatline", f"room={troll.code}"),
        ("rooms/report", f"outcome=all&accused={troll.player.pk}"),
    ]:
        assert moderator.get(f"/admin/{path}/?{query}").context["cl"].result_count == 1, query


def test_a_game_is_found_once_by_its_id_or_by_the_names_that_its_row_shows(site, moderator):
    client, player = new_guest("Bo")
    game = site.open_room(player, "Sea Otter", start=True)[0].state["game"]
    site.open_room("Someone", "Else", start=True)
    client.post("/name", {"name": "River Otter"})
    for sought in (game.upper(), " river otter", "otter"):
        found = moderator.get(list_of(Game), {"q": sought}).context["cl"].result_list
        assert [row.pk for row in found] == [game], sought


def test_a_moderator_cannot_grant_rights_read_secrets_or_edit_a_game(site, moderator):
    _, troll, _ = reported(site)
    for path in ("auth/user/", "auth/user/1/change/", "auth/group/", "account/emailaddress/"):
        assert moderator.get(f"/admin/{path}").status_code == 403
    for path in ("mfa/authenticator/", "socialaccount/socialtoken/", "accounts/token/"):
        assert moderator.get(f"/admin/{path}").status_code == 404
    for row in (f"rooms/room/{troll.code}", f"game/game/{troll.state['game']}"):
        assert moderator.post(f"/admin/{row}/change/").status_code == 403
        assert moderator.post(f"/admin/{row}/delete/", {"post": "yes"}).status_code == 403


def test_no_admin_page_shows_a_card_of_a_game_in_progress_even_to_a_superuser(site, admin_client):
    table = site.open_room("Ann", "Bo", start=True)
    table[0].do("chat", text="Hello")
    table[0].do("report", player=table[1].player.pk)
    play_round(table, loser=table[0])
    site.wait(11)
    visited = 0
    for model in admin.site._registry:
        rows = [f"{list_of(model)}{row.pk}/change/" for row in model.objects.all()[:3]]
        for path in (list_of(model), *rows):
            response = admin_client.get(path, follow=True)
            assert response.status_code == 200
            page = re.sub(r"<svg.*?</svg>", "", response.text, flags=re.DOTALL)
            assert not re.search(r"\b[2-9TJQK][cdhs]\b|\bA[cdh]\b", page), path
            visited += 1
    assert visited > 20
    card = table[0].state["you"]["hand"][0]
    for guess in (f"state__hands__0__0={card}", f"state__icontains={card}"):
        assert admin_client.get(f"{list_of(Room)}?{guess}").status_code == 400


def test_list_pages_use_a_constant_number_of_queries(site, moderator):
    def count_queries():
        *_, report = reported(site, f"Troll {Player.objects.count()}")
        act(moderator, "mute", report)
        act(moderator, "ban_address", report.accused, confirmed="yes")
        AddressBan.objects.update(address="10.9.9.9")
        counts = {}
        for model in admin.site._registry:
            with CaptureQueriesContext(connection) as queries:
                moderator.get(list_of(model) + ("?outcome=all" if model is Report else ""))
            counts[model] = len(queries)
        return counts

    count_queries()
    few = count_queries()
    count_queries()
    assert count_queries() == few


def test_admin_login_goes_through_allauth_and_its_rate_limit(site, moderator, client):
    response = client.post("/admin/login/", {"username": "mod", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert client.get("/admin/").status_code == 302
    for port in range(5):
        log_in(Client(HTTP_HOST=f"localhost:{port}"), "mod", "wrong")
    assert "Too many failed login attempts" in log_in(client, "mod").text


def test_staff_can_turn_on_totp(site, moderator, client):
    def code():
        site.be_down_for(60)
        counter = next(totp.yield_hotp_counters_from_time())
        return totp.format_hotp_value(totp.hotp_value(secret, counter))

    log_in(client, "mod")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", {"code": code()})
    later = Client()
    log_in(later, "mod")
    assert later.get("/admin/").status_code == 302
    later.post("/accounts/2fa/authenticate/", {"code": code()})
    assert later.get("/admin/").status_code == 200


def test_a_superuser_issues_a_reset_link_that_works_once(site, admin_client, client):
    sign_up(Client(), "ann")
    page = act(admin_client, "issue_reset_link", User.objects.get(username="ann")).text
    link, new = link_in(page, "/reset/key/"), "another fine password"
    client.post(client.get(link).url, {"password1": new, "password2": new})
    assert User.objects.get(username="ann").check_password(new)
    assert "expired" in Client().get(link, follow=True).text


def test_a_superuser_appoints_a_moderator_and_the_log_outlasts_them(site, admin_client, client):
    sign_up(client, "ann")
    act(admin_client, "make_moderator", User.objects.get(username="ann"))
    act(client, "warn", new_guest("Troll")[1])
    hers = {"moderator__id__exact": User.objects.get(username="ann").pk}
    [warning] = admin_client.get(list_of(ModerationEntry), hers).context["cl"].result_list
    page = f"{list_of(ModerationEntry)}{warning.pk}/change/"
    assert ">ann<" in admin_client.get(page).text
    delete_account(client)
    assert ">Deleted moderator<" in admin_client.get(page).text


def test_the_logs_filter_names_only_those_who_have_moderated(site, moderator):
    User.objects.create_user("bystander")
    act(moderator, "warn", new_guest("Troll")[1])
    assert "bystander" not in moderator.get(list_of(ModerationEntry)).text


def test_logging_in_or_deleting_hides_nothing_from_an_open_report(site, moderator):
    sign_up(Client(), "clean")
    client, troll, report = reported(site)
    Visitor(site, troll.code, report.reporter).do("mute", player=troll.player.pk)
    log_in(client, "clean")
    assert Player.objects.get(pk=report.reporter_id).muted_ids == [player_id(client)]
    delete_account(client)
    assert "nasty" in moderator.get(list_of(Report)).text
    act(moderator, "ban_address", report, confirmed="yes")
    assert AddressBan.objects.get().address == "10.0.0.9"
    assert Report.objects.get().accused_address == ""
