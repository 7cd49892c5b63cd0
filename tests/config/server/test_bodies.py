"""No request's body, however large or slow, is stored past the limit or holds anyone up."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest

from tests.support.client import Program, http, start_pair
from tests.support.people import Person
from tests.support.raw import CHUNKED, begin_request, chunk, read_answer

MEGABYTE = b"a=1&" * 250_000
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.mark.parametrize("extra", [{}, {"Expect": "100-continue"}])
def test_a_body_that_is_declared_too_large_is_refused_before_any_of_it_is_sent(server, extra):
    with begin_request(server, "POST /api/guests", {"Content-Length": 10**12} | extra) as request:
        whole_answer = request.makefile("rb").read()
    head, body = whole_answer.split(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 413")
    assert json.loads(body)["code"] == "too_large"


@pytest.mark.parametrize("size", [1, 70_000])
def test_a_chunked_body_is_refused_at_the_limit_without_waiting_for_its_end(server, size):
    with begin_request(server, "POST /api/guests", CHUNKED) as request:
        request.sendall(chunk(b" " * size) * (140_000 // size))
        status, body = read_answer(request)
    assert status == 413
    assert json.loads(body)["code"] == "too_large"


def test_a_chunked_body_that_ends_just_past_the_limit_is_refused_too(server):
    answer = http.post(f"{server.url}/name", content=iter([b"x" * 100_001]), headers=FORM)
    assert answer.status_code == 400
    assert "the limit is 100 KB" in answer.text


def test_bodies_within_the_limit_arrive_whole(server):
    answer = http.post(f"{server.url}/api/guests", content=iter([b'{"name":', b'"Zoe"}']))
    assert answer.json()["player"]["name"] == "Zoe"
    person = Person(server)
    person.post("/name", padding="x" * 99_000, name="Ann")
    assert person.get("/api/me").json()["name"] == "Ann"


@pytest.mark.parametrize("path", ["/api/guests", "/name"])
def test_a_client_that_sends_all_before_it_reads_still_gets_the_reason(server, path):
    with begin_request(server, f"POST {path}", FORM | {"Content-Length": 20_000_000}) as request:
        request.sendall(MEGABYTE * 20)
        assert b"too_large" in read_answer(request)[1]


def test_400_mb_bodies_pass_under_a_memory_cap_while_a_table_plays(start_server):
    server = start_server()
    mover, other = start_pair(server)
    process = psutil.Process(server.process.pid)
    cap = process.memory_info().data + 100_000_000
    process.rlimit(psutil.RLIMIT_DATA, (cap, cap))
    process.rlimit(psutil.RLIMIT_FSIZE, (20_000_000, 20_000_000))  # Nor may they go to disk.

    def post(headers, piece):
        with begin_request(server, "POST /api/guests", FORM | headers) as request:
            with suppress(ConnectionError):  # The server need not throw all of it away.
                for _ in range(400):
                    request.sendall(piece)
            return read_answer(request)[0]

    with ThreadPoolExecutor() as pool:
        declared = pool.submit(post, {"Content-Length": 400_000_000}, MEGABYTE)
        chunked = pool.submit(post, CHUNKED, chunk(MEGABYTE))
        mover.move("pair:K")
        assert declared.result() == 413
        assert chunked.result() == 413
    assert other.move("bs")["reveal"]["bid"] == "pair:K"


def test_twisted_does_not_parse_forms_on_the_event_loop(server):
    # Twisted answers this with a bare 400 of its own, if it looks inside.
    broken = {"Content-Type": "multipart/form-data; boundary=x"}
    assert http.post(f"{server.url}/api/nothing", content=b"x", headers=broken).status_code == 404


def test_requests_that_never_finish_hold_no_place_in_a_lane(server):
    with ExitStack() as slow:
        for _ in range(20):
            request = begin_request(server, "POST /api/guests", {"Content-Length": 100})
            slow.enter_context(request).sendall(b"{")
        mover, _ = start_pair(server)
        assert mover.move("pair:K")["turn"] == 1


def test_huge_headers_are_refused(server):
    with begin_request(server, "GET /", {f"X-{n}": "x" * 1000 for n in range(20)}) as request:
        assert read_answer(request)[0] == 400
    assert Program(server).get("/api/me").status_code == 200
