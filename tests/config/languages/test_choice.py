"""Which language a page, an answer or a socket is in."""

import json
import re

import pytest
from django.conf import settings

from tests.support.client import Program, Socket
from tests.support.moderation import new_moderator
from tests.support.people import Person, new_guest


def language_of(page):
    return re.search(r'<html lang="([\w-]+)" dir="(\w+)"', page.text).groups()


def script_words(page):
    found = re.search(r'<script id="words" type="application/json">(.*?)</script>', page.text)
    return json.loads(found[1])["words"] if found else {}


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("es-419", "es"),
        ("pt", "pt-br"),
        ("pt-PT", "pt-br"),
        ("zh-CN,zh;q=0.9", "zh-hans"),
        ("zh-Hans-SG", "zh-hans"),
        ("fr-CA", "fr"),
        ("de-CH", "de"),
        ("ar-EG", "ar"),
        ("nl,en;q=0.5,pl;q=0.8", "pl"),
        ("en-GB,de;q=0.9", "en"),
        ("ja", "en"),
        ("*", "en"),
        ("", "en"),
    ],
)
def test_the_language_follows_the_browser(db, client, accepted, language):
    page = client.get("/language", headers={"Accept-Language": accepted})
    assert language_of(page) == (language, "rtl" if language == "ar" else "ltr")


def test_a_chosen_language_is_remembered_and_leads_back(db, client):
    switcher = client.get("/language", headers={"Referer": "http://testserver/odds?preset=short"})
    back = switcher.context["next"]
    for name in ("English", "Deutsch", "Polski", "简体中文"):
        assert f">{name}</button>" in switcher.text

    chosen = client.post("/language", {"language": "pl", "next": back})

    assert chosen.url == "http://testserver/odds?preset=short"
    assert chosen.cookies[settings.LANGUAGE_COOKIE_NAME]["max-age"] == 365 * 24 * 3600
    assert language_of(client.get("/", headers={"Accept-Language": "de"})) == ("pl", "ltr")


def test_the_switcher_leads_to_no_other_site_and_takes_no_other_language(db, client):
    assert client.get("/language", headers={"Referer": "http://a.example/"}).context["next"] == "/"
    assert client.post("/language", {"language": "nl", "next": "//a.example/"}).url == "/"
    assert language_of(client.get("/", headers={"Accept-Language": "de"})) == ("de", "ltr")


@pytest.mark.parametrize("path", ["/", "/how-to-play", "/api/bids"])
def test_a_cache_keeps_the_languages_apart(db, client, path):
    assert {"Accept-Language", "Cookie"} <= set(client.get(path)["Vary"].split(", "))


def test_the_list_of_bids_is_fetched_anew_after_a_switch(db, client):
    english = client.get("/api/bids")
    client.post("/language", {"language": "es"})
    spanish = client.get("/api/bids", headers={"If-None-Match": english["ETag"]})
    assert spanish.json()["bids"][-1]["name"] == "Escalera real de picas"
    assert client.get("/api/bids/parse", {"text": "dos reyes"}).json() == {"move": "pair:K"}


def test_the_admin_is_in_english(site):
    page = new_moderator().get("/admin/", headers={"Accept-Language": "ar"})
    assert "Log out" in page.text
    assert page["Content-Language"] == "en"


def test_a_page_carries_only_the_words_of_its_own_scripts(site):
    client, _ = new_guest("Ann")
    table = client.post("/play/bots", {"bots": 1}).url
    german = {"Accept-Language": "de"}

    assert script_words(client.get(table, headers=german))["Call BS"] == "Bluff!"
    assert "Call BS" not in script_words(client.get("/", headers=german))
    assert script_words(client.get(table)) == {}


def test_each_socket_is_refused_in_its_own_language_and_all_share_one_state(server):
    person = Person(server)
    code = person.post("/rooms/new").url.path.rsplit("/", 1)[1]
    programs = [Program(server) for _ in range(3)]
    for program, language in zip(programs, ("de", "pl"), strict=False):
        program.headers["Accept-Language"] = language
    host, sockets = person.connect(code), [program.join(code) for program in programs]
    host.do("start")
    while (state := host.until(lambda state: state["phase"] == "bidding"))["to_move"] != 0:
        sockets[state["to_move"] - 1].move()
        host.until(lambda new, old=state: new["turn"] > old["turn"])

    refusals = [socket.ask("move", turn=state["turn"], move="quads:A") for socket in sockets]
    assert [refusal["message"] for refusal in refusals] == [
        "Du bist nicht am Zug.",
        "To nie twoja kolej.",
        "It is not your turn.",
    ]

    stranger = Socket(f"{server.url}/ws/rooms/{code}/", {"Accept-Language": "fr"})
    assert stranger.receive()["message"].startswith("Nous ne savons pas qui vous êtes.")

    person.post("/language", language="es")
    person.post("/accounts/delete/")
    for socket in sockets:
        state = socket.until(lambda state: state["seats"][0]["player"] is None)
        assert state["seats"][0]["name"] == "Deleted player"
