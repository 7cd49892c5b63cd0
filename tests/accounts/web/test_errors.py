"""What a person or a program is told when a request cannot be served."""

import json
from typing import Annotated, Literal

import msgspec
import pytest
from django.test import Client
from django.urls import reverse

from accounts.lib.refusals import Refusal
from accounts.web.api import decode
from tests.support.people import new_guest


class Rules(msgspec.Struct, forbid_unknown_fields=True):
    lose_at: int | msgspec.UnsetType = msgspec.UNSET
    clock: Annotated[int, msgspec.Meta(ge=1, le=60, description="Seconds")] | None = None
    elimination: bool = False
    suits: Literal["two", "four"] = "four"


class Open(msgspec.Struct, tag="open"):
    bots: list[str] = []
    rules: Rules | None = None


class Say(msgspec.Struct, tag="say"):
    text: Annotated[str, msgspec.Meta(min_length=1, max_length=5)]


def opening(**keys):
    return {"type": "open", **keys}


def refusal_of(data):
    with pytest.raises(Refusal) as refused:
        decode(data, Open | Say)
    assert refused.value.code == "malformed"
    return refused.value.message


@pytest.mark.parametrize(
    ("sent", "told"),
    [
        (opening(rules={"lose_at": 2.5}), "“rules.lose_at” takes a whole number."),
        (opening(rules={"clock": 0}), "“rules.clock” takes a whole number from 1 to 60 or null."),
        (opening(rules={"elimination": 1}), "“rules.elimination” takes true or false."),
        (opening(rules={"suits": "six"}), '“rules.suits” takes "four" or "two".'),
        (opening(rules=[]), "“rules” takes a JSON object or null."),
        (opening(bots="hard"), "“bots” takes a list."),
        (opening(bots=["hard", 3]), "“bots[1]” takes text."),
        (
            opening(rules={"jokers": 2}),
            "“rules.jokers” is not a known key. The keys are: lose_at, clock, elimination, suits.",
        ),
        ({"type": "say", "text": "Too long"}, "“text” takes plain text of 1 to 5 characters."),
        ({"type": "say"}, "“text” is missing. It takes plain text of 1 to 5 characters."),
        ({"type": "sing"}, '“type” takes "open" or "say".'),
        ([], "Send a JSON object."),
    ],
)
def test_json_of_the_wrong_shape_is_told_which_key_takes_what(sent, told):
    assert refusal_of(json.dumps(sent).encode()) == told


@pytest.mark.parametrize("key", ["k" * 3000, "a` - at `$.bots", "\n", ""], ids=len)
def test_an_odd_unknown_key_is_refused_like_any_other(key):
    told = refusal_of(json.dumps(opening(rules={key: 1})).encode())
    assert told.endswith("is not a known key. The keys are: lose_at, clock, elimination, suits.")
    assert len(told) < 200


@pytest.mark.parametrize("data", [b"{", b"two kings", b'{"type": "say", "text": "\xff"}'])
def test_what_is_not_json_is_told_so(data):
    assert refusal_of(data) == "That could not be read as JSON in UTF-8."


def test_only_a_program_is_told_about_tokens(site, client):
    assert "token" not in client.get("/accounts/download/").context["refusal"].message
    answer = client.get("/api/me", headers={"Authorization": "Bearer wrong"}).json()
    assert answer["code"] == "unauthenticated"
    assert "token is not valid" in answer["message"]


def test_the_browser_that_a_guest_was_carried_from_says_where_they_went(site):
    old, guest = new_guest("Ann")
    ann, _bo = site.open_room(guest, "Bo")
    Client().post(old.post(f"/api/rooms/{ann.code}/carry").json()["url"])
    assert old.get("/api/me").json() == {
        "code": "unauthenticated",
        "message": "You have moved to another browser, and your seat with you.",
    }


@pytest.mark.parametrize(
    ("address", "page"),
    [
        ("/play/bots", "/"),
        ("/rooms/new", "/"),
        ("/join", "/"),
        ("/name", "/"),
        ("/r/ABCDEFGH/join", "/r/ABCDEFGH"),
        ("/r/ABCDEFGH/leave", "/r/ABCDEFGH"),
        ("/r/a%3Fb/watch", "/r/a%3Fb"),
    ],
)
def test_opening_a_forms_address_leads_to_the_page_above_it(site, client, address, page):
    assert client.get(address).url == page
    assert client.put(address).status_code == 405


def test_opening_the_address_that_shares_a_game_leads_to_the_game(site, client):
    game = reverse("replay", args=["a" * 12])
    assert client.get(reverse("replay-share", args=["a" * 12])).url == game
