import socket

import pytest

from accounts.lib.encryption import Unencrypted, check_url, is_public


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.17.0.2", "192.168.1.9", "100.100.1.1"),
        *("169.254.7.7", "::1", "::", "fd00::1", "fe80::1%eth0", "::ffff:192.168.1.9"),
    ],
)
def test_this_machine_and_its_own_networks_are_private(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "address", ["203.0.113.7", "172.32.0.1", "2001:db8::1", "::ffff:203.0.113.7", "64:ff9b::1"]
)
def test_any_other_address_is_public(address):
    assert is_public(address)


@pytest.fixture
def resolve_to(monkeypatch):
    def resolve_to(*addresses):
        found = [(0, 0, 0, "", (address, 0)) for address in addresses]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_: found)

    return resolve_to


@pytest.mark.parametrize("url", ["http://poker.lan", "HTTP://poker.lan:443/", "ws://poker.lan"])
def test_a_name_with_any_public_address_needs_tls(resolve_to, url):
    resolve_to("192.168.1.9", "203.0.113.7")
    with pytest.raises(Unencrypted):
        check_url(url)


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("https://example.org", "203.0.113.7"),
        ("wss://example.org", "203.0.113.7"),
        ("http://example.org", "192.168.1.9"),
    ],
)
def test_tls_or_a_private_address_is_enough(resolve_to, url, address):
    resolve_to(address)
    assert check_url(url) is None
