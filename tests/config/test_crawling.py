"""Being found by a search engine, and shared in a chat."""

from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from django.test import Client

from accounts.models import Player
from tests.support.client import http
from tests.support.heads import head_of
from tests.support.people import new_guest, player_id, sign_up


def addresses_in(sitemap):
    return [each.text for each in ElementTree.fromstring(sitemap.content).findall(".//{*}loc")]


def test_each_public_page_has_its_own_title_description_and_address(db, client):
    ann = Client()
    sign_up(ann, "ann")
    others = ["/accounts/login/", "/accounts/signup/", "/quick", f"/players/{player_id(ann)}/"]
    addresses = addresses_in(client.get("/sitemap.xml"))
    assert "http://testserver/how-to-play" in addresses
    addresses += [f"http://testserver{path}" for path in others]

    heads = [head_of(client.get(address, {"from": "a newsletter"})) for address in addresses]

    assert [head["canonical"] for head in heads] == addresses
    assert len({head["title"] for head in heads}) == len(heads)
    assert len({head["description"] for head in heads}) == len(heads)
    for head in heads:
        assert head["title"].count("BS Poker") == 1
        assert head["og:title"] == head["title"]
        assert head["og:description"] == head["description"]
        assert "robots" not in head


def test_no_other_page_is_indexed(site, client):
    browser, player = new_guest("Ann")
    [ann] = site.open_room(player)
    carry_link = browser.post(f"/api/rooms/{ann.code}/carry").json()["url"]
    pages = [
        *(browser.get(path) for path in (f"/r/{ann.code}", "/games/", "/accounts/")),
        *(client.get(path) for path in (f"/r/{ann.code}", carry_link, "/no-such-page")),
        client.post("/join"),
    ]
    for head in map(head_of, pages):
        assert head["robots"] == "noindex"
        assert "canonical" not in head


@pytest.mark.parametrize(
    ("rules", "words"), [({}, "standard rules"), ({"wild_twos": True}, "Twos")]
)
def test_an_invites_preview_names_the_host_and_the_rules(site, client, rules, words):
    [host] = site.open_room('"Zoë" <b>&amp;', **rules)

    head = head_of(client.get(f"/r/{host.code}"))

    assert head["og:title"] == '"Zoë" <b>&amp; invites you to play · BS Poker'
    assert words in head["og:description"]
    assert Player.objects.count() == 1


def test_under_a_sub_path_crawlers_are_shown_only_the_public_pages(start_server):
    public = "http://poker.example:8080/club"
    server = start_server(BSPOKER_SITE_URL=public)
    robots = RobotFileParser()
    robots.parse(http.get(f"{server.url}/club/robots.txt").text.splitlines())

    assert robots.site_maps() == [f"{public}/sitemap.xml"]
    addresses = addresses_in(http.get(f"{server.url}/club/sitemap.xml"))
    assert addresses[0] == f"{public}/"
    for address in addresses:
        assert robots.can_fetch("Googlebot", address)
        page = http.get(address.replace(public, f"{server.url}/club"))
        assert head_of(page)["canonical"] == address
    for path in ("r/AB3K9X", "games/abcdefghijkm/", "carry/secret"):
        assert not robots.can_fetch("Googlebot", f"{public}/{path}")
    assert robots.can_fetch("Twitterbot", f"{public}/r/AB3K9X")
    assert not robots.can_fetch("Twitterbot", f"{public}/carry/secret")
