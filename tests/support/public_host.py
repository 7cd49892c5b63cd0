"""A name that resolves to a public address, to which nothing can be sent."""

import socket
from ipaddress import ip_address

PUBLIC_HOST = "public.test"
PUBLIC_ADDRESS = "203.0.113.7"  # Reserved for examples.


def resolve_public_host(patch=setattr):
    """From now on, a connection to anything but loopback fails before it is made."""
    resolve, connect = socket.getaddrinfo, socket.socket.connect

    def getaddrinfo(host, *arguments, **options):
        return resolve(PUBLIC_ADDRESS if host == PUBLIC_HOST else host, *arguments, **options)

    def connect_on_loopback(self, address):
        is_local = isinstance(address, str) or ip_address(address[0]).is_loopback
        assert is_local, f"It tried to connect to {address}"
        connect(self, address)

    patch(socket, "getaddrinfo", getaddrinfo)
    patch(socket.socket, "connect", connect_on_loopback)
