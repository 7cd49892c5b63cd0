"""Where `bspoker connect` sends its token, and where it does not."""

from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from accounts.lib.encryption import check_url
from bots.online.site import Site, SiteError
from bots.online.sockets import Inbox, KeptSocket
from tests.support.outside import redirecting
from tests.support.public_host import PUBLIC_HOST, resolve_public_host
from tests.support.waiting import wait_until


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch):
    resolve_public_host(monkeypatch.setattr)
    monkeypatch.setenv("no_proxy", "*")


def site_at(address):
    return Site(address, "secret", check_url)


def socket_to(address):
    return closing(KeptSocket(site_at(address), "/ws/program/", Inbox()))


def test_a_public_address_without_tls_is_refused_by_name(monkeypatch):
    monkeypatch.setenv("BSPOKER_TOKEN", "secret")
    with pytest.raises(CommandError, match=f"{PUBLIC_HOST} is a public address.*https://"):
        call_command("connect", f"http://{PUBLIC_HOST}/poker", "easy")


def test_a_socket_is_not_opened_to_a_name_that_has_become_public(caplog):
    with socket_to(f"http://{PUBLIC_HOST}"):
        wait_until(lambda: "No connection" in caplog.text, "the warning")
    assert f"{PUBLIC_HOST} is a public address" in caplog.text


def test_a_request_does_not_take_the_token_through_a_redirect():
    with (
        redirecting("/") as (target, arrived),
        redirecting(target) as (address, _),
        pytest.raises(SiteError),
    ):
        site_at(address).ask("GET", "/api/me")
    assert {headers["Authorization"] for headers in arrived} == {None}


def test_a_socket_follows_no_redirect():
    with (
        redirecting("/") as (target, arrived),
        redirecting(target.replace("http", "ws")) as (address, tries),
        socket_to(address),
    ):
        wait_until(lambda: len(tries) > 1, "a second try")
    assert arrived == []


def test_an_unencrypted_token_passes_no_proxy(monkeypatch):
    with redirecting("/") as (proxy, proxied), redirecting("/") as (address, arrived):
        monkeypatch.setenv("http_proxy", proxy)
        monkeypatch.setenv("ws_proxy", proxy)
        monkeypatch.setenv("no_proxy", "elsewhere.test")
        with pytest.raises(SiteError):
            site_at(address).ask("GET", "/api/me")
        assert proxied == []
        with socket_to(address):
            wait_until(lambda: any(each["Upgrade"] for each in arrived), "the socket itself")
