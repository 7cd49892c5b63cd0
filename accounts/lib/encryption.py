"""Where a password, a token or a client secret may go unencrypted: to private addresses only."""

import socket
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

PRIVATE_NETWORKS = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128"),  # This machine.
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"),
        *("169.254.0.0/16", "fe80::/10"),  # Link-local.
        "100.64.0.0/10",  # VPNs such as Tailscale.
    )
]


class Unencrypted(ConnectionError):
    def __init__(self, host: str, remedy: str) -> None:
        super().__init__(f"{host} is a public address, so it needs {remedy}.")


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        ip = ip.ipv4_mapped or ip
    return not any(ip in network for network in PRIVATE_NETWORKS)


def check_url(url: str) -> None:
    """Raises `Unencrypted`, or another `OSError` if the host's name cannot be looked up."""
    parts = urlsplit(url)
    if parts.scheme in ("http", "ws") and parts.hostname:
        found = socket.getaddrinfo(parts.hostname, None)
        if any(is_public(str(address[0])) for *_, address in found):
            raise Unencrypted(parts.hostname, "https://")
