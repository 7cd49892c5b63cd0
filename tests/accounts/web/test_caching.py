"""No cache keeps an answer, unless its view says that one may."""

import re

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.test import Client
from django.urls import get_resolver

from tests.support.people import PASSWORD, sign_up

# The lists of bids, and a picture of the address that was asked for.
MAY_BE_KEPT = {"/api/bids", "/api/rooms/<code>/bids", "/r/<code>/qr.svg"}


@pytest.mark.parametrize("who", ["client", "admin_client"])
def test_every_route_answers_with_no_store(site, request, who):
    client = request.getfixturevalue(who)
    code = client.post("/rooms/new").url.removeprefix("/r/")
    kept = set()
    for _view, pattern, *_names in extract_views_from_urlpatterns(get_resolver().url_patterns):
        route = re.sub(r"<\w+:", "<", simplify_regex(pattern))
        answer = client.get(re.sub(r"<\w+>", "0", route.replace("<code>", code)))
        if "no-store" not in answer.get("Cache-Control", ""):
            kept.add(route)
    assert kept == MAY_BE_KEPT


def test_the_page_with_the_two_factor_key_is_not_stored(site):
    client = Client()
    sign_up(client, "ann")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    page = client.get("/accounts/2fa/totp/activate/")
    assert page.context["form"].secret in page.text.replace(" ", "")
    assert "no-store" in page["Cache-Control"]


def test_nor_is_the_page_for_an_unknown_address(db, client):
    assert "no-store" in client.get("/nowhere")["Cache-Control"]
