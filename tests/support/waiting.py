"""Waiting on a condition."""

import socket
import time

PATIENCE = 30
_ports_given = set()


def wait_until(condition, what, seconds=PATIENCE):
    """Returns the condition's first truthy value."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up after {seconds} s waiting for {what}"
        time.sleep(0.02)
    return result


def free_port():
    """Never the same twice, as an earlier one may be about to be bound."""
    while True:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        if port not in _ports_given:
            _ports_given.add(port)
            return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
