"""A fault in how the site is run is survived, or named in the log."""

import resource
import signal
import socket
from contextlib import ExitStack

import psutil
import pytest

from tests.support.client import http, start_pair
from tests.support.programs import require
from tests.support.raw import begin_request, handshake_headers, read_answer
from tests.support.server import BSPOKER
from tests.support.waiting import wait_until


def test_the_limit_of_open_files_is_raised_and_running_out_is_logged_once(start_server):
    server = start_server(command=[require("prlimit"), "--nofile=100:200", *BSPOKER])
    assert psutil.Process(server.process.pid).rlimit(resource.RLIMIT_NOFILE) == (200, 200)
    mover, other = start_pair(server)
    mover.move("pair:K")
    with ExitStack() as crowd:
        for _ in range(250):
            crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        wait_until(lambda: "out of open files" in server.log, "the warning")
        assert other.move("pair:A")["turn"] == 2
    assert server.log.count("out of open files") == 1


@pytest.mark.parametrize(("dropped", "status"), [("Upgrade", 426), ("Connection", 400)])
def test_a_header_that_a_proxy_drops_from_handshakes_is_named(start_server, dropped, status):
    server = start_server()
    assert http.get(f"{server.url}/ws/queue/").status_code == 426
    assert "Upgrade" not in server.log
    headers = handshake_headers()
    del headers[dropped]
    for _ in range(2):
        with begin_request(server, "GET /ws/queue/", headers) as request:
            assert read_answer(request)[0] == status
    assert server.log.count("without its Upgrade or Connection header") == 1


def test_closing_the_terminal_stops_the_server_cleanly(start_server):
    server = start_server(command=[require("env"), "--default-signal=HUP", *BSPOKER])
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(timeout=30) == 0


def test_under_nohup_the_server_outlives_its_terminal(start_server):
    server = start_server(command=[require("nohup"), *BSPOKER])
    server.process.send_signal(signal.SIGHUP)
    mover, _ = start_pair(server)
    assert mover.move("pair:K")["turn"] == 1


def test_a_worker_says_that_it_is_up_even_while_it_is_not_healthy(start_server, redis):
    server = start_server(REDIS_URL=redis.url)
    redis.stop()
    assert http.get(f"{server.url}/healthz").status_code == 503
    up = http.get(f"{server.url}/up")
    assert up.status_code == 204
    assert up.headers["Cache-Control"] == "no-store"
