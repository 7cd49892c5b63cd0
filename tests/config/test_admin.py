"""The operator makes the site theirs, in Site settings."""

from email import message_from_bytes
from email.policy import default
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.account.adapter import get_adapter
from allauth.core.context import request_context
from django.contrib.auth.models import User
from django.template.loader import render_to_string
from django.test import Client

from accounts.models import SiteSettings
from game.rules import PRESETS, STANDARD_RULES
from rooms.core.models import Room
from tests.support.heads import head_of
from tests.support.moderation import list_of, new_moderator
from tests.support.people import PASSWORD, sign_up

NAME = 'Zoë\'s <b>"Club", R&D'


@pytest.fixture
def save(db):
    operator = Client()
    operator.force_login(User.objects.create_superuser("operator"))
    form = operator.get(list_of(SiteSettings)).url
    usual = {"name": "BS Poker", "default_preset": "standard"}
    return lambda **fields: operator.post(form, usual | fields, follow=True)


def test_the_name_and_the_welcome_reach_every_page_as_text(save, client):
    admin = save(name=f" {NAME}\n", welcome="Tuesdays <i>at 8</i>", community_url="club.example/x")

    home, rules = client.get("/"), client.get("/how-to-play")
    assert head_of(home)["title"] == f"{NAME} · the free bluffing card game"
    assert head_of(home)["og:description"] == "Tuesdays <i>at 8</i>"
    assert head_of(rules)["og:title"] == f"How to play · {NAME}"
    assert head_of(rules)["og:site_name"] == NAME
    assert head_of(admin)["title"].endswith(f" | {NAME}")
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert "Tuesdays &lt;i&gt;at 8" in home.text.partition("<body")[2]
    assert '<a href="https://club.example/x">' in rules.text
    for page in (home, rules, admin):
        assert '<b>"Club' not in page.text
        assert "<i>at 8" not in page.text


def test_the_name_reaches_mail(save, rf, mailoutbox):
    save(name=NAME)
    with request_context(rf.get("/")):
        get_adapter().send_mail("account/email/password_reset_key", "ann@example.org", {})

    [mail] = mailoutbox
    assert mail.subject.startswith(f"{NAME}: ")
    assert f"Hello from {NAME}!" in mail.body
    assert sender_of(mail) == (NAME, "noreply@localhost")


def sender_of(mail):
    [sender] = message_from_bytes(mail.message().as_bytes(), policy=default)["From"].addresses
    return sender.display_name, sender.addr_spec


def test_the_name_reaches_authenticator_apps(save, client):
    save(name=NAME)
    sign_up(client, "ann")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    address = client.get("/accounts/2fa/totp/activate/").context["totp_url"]
    assert parse_qs(urlsplit(address).query)["issuer"] == [NAME]


def test_an_errors_page_needs_no_settings():
    assert "<title>We dropped the deck · BS Poker</title>" in render_to_string("500.html")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("name", "\u200b"),
        ("name", "Club\u202e"),
        ("name", "x" * 41),
        ("community_url", "javascript:alert(1)"),
        ("community_url", "ftp://club.example"),
        ("default_preset", "bridge"),
    ],
)
def test_a_bad_value_is_refused_at_its_field(save, field, value):
    assert list(save(**{field: value}).context["adminform"].errors) == [field]


def test_a_moderator_cannot_change_them(db):
    moderator = new_moderator()
    moderator.post(moderator.get(list_of(SiteSettings)).url, {"notice": "Hi", "name": "Mine"})
    stored = SiteSettings.load()
    assert stored.notice == "Hi"
    assert stored.name == "BS Poker"
    assert stored.list_rooms is True


def test_the_default_preset_is_for_people_and_not_for_programs(save, client):
    def newest_rules():
        return Room.objects.latest("created_at").rules

    save(default_preset="party")

    client.post("/rooms/new")
    assert newest_rules() == PRESETS["party"].rules
    assert Room.objects.get().turn_seconds is None
    assert client.get("/").context["bot_form"]["preset"].value() == "party"
    client.post("/play/bots", {"preset": "short"})
    assert client.get("/").context["bot_form"]["preset"].value() == "short"
    assert client.post("/api/rooms", {}, content_type="application/json").status_code == 201
    assert newest_rules() == STANDARD_RULES
