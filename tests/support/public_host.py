"""A name that resolves to a public address, to which nothing can be sent."""

import socket
import sys
from ipaddress import ip_address

PUBLIC_HOST = "public.test"
PUBLIC_ADDRESS = "203.0.113.7"  # Reserved for examples.
# A server's `command`, for one that knows that name and reaches only loopback.
BSPOKER_WITH_PUBLIC_HOST = [sys.executable, __file__, "--cheap-hashes"]
ADDRESSES = {PUBLIC_HOST: PUBLIC_ADDRESS, "localhost": "127.0.0.1"}


def resolve_public_host(patch=setattr):
    """From now on, no name server is asked, and a connection beyond loopback is never made."""
    resolve, connect = socket.getaddrinfo, socket.socket.connect

    def getaddrinfo(host, *arguments, **options):
        address = ip_address(ADDRESSES.get(host, host))  # Any other name raises.
        return resolve(str(address), *arguments, **options)

    def connect_on_loopback(self, address):
        is_local = isinstance(address, str) or ip_address(address[0]).is_loopback
        assert is_local, f"It tried to connect to {address}"
        connect(self, address)

    patch(socket, "getaddrinfo", getaddrinfo)
    patch(socket.socket, "connect", connect_on_loopback)


if __name__ == "__main__":
    from launcher import launch

    resolve_public_host()
    launch()
