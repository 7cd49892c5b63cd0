import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.server import lanes
from config.server.bodies import WholeBodies
from config.server.lanes import LANE_PATTERNS, Lanes, lane_for


@pytest.fixture
def run():
    """On a thread, as Playwright may have left an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda scenario: thread.submit(asyncio.run, scenario()).result(timeout=30)


async def ask(application, method, path, *messages):
    """Gives what was sent back."""
    inbox, sent = asyncio.Queue(), asyncio.Queue()
    for message in messages:
        inbox.put_nowait(message)
    scope = {"method": method, "path": path, "root_path": "", "headers": []}
    await application(scope, inbox.get, sent.put)
    return [sent.get_nowait() for _ in range(sent.qsize())]


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/accounts/password/reset/", "mail"),
        ("GET", "/accounts/password/reset/", "accounts"),
        ("POST", "/accounts/signup/", "sign-up"),
        ("GET", "/accounts/oidc/sso/login/callback/", "providers"),
        ("POST", "/accounts/login/", "accounts"),
        ("GET", "/api/games/abc/review", "review"),
        ("POST", "/puzzles/2030-01-01/1/", "puzzles"),
        ("GET", "/games/abc/mistakes/", "puzzles"),
        ("GET", "/puzzles/2030-01-01/", "other"),
        ("GET", "/healthz", "healthz"),
        ("GET", "/r/healthz", "other"),
    ],
)
def test_each_request_has_its_lane(method, path, lane):
    assert lane_for(method, path) == lane


def test_every_lane_has_a_width(settings):
    assert LANE_PATTERNS.keys() == settings.LANES.keys()


def test_a_wait_for_a_full_lane_ends_with_the_reason_and_other_lanes_go_on(
    run, monkeypatch, settings, caplog
):
    monkeypatch.setattr(lanes, "LONGEST_WAIT_SECONDS", 0.05)
    settings.LANES = settings.LANES | {"review": 1}

    async def scenario():
        may_end = asyncio.Event()

        async def application(scope, receive, send):
            if "review" in scope["path"]:
                await may_end.wait()
            await send("served")

        site = Lanes(application)
        first = asyncio.create_task(ask(site, "GET", "/api/games/1/review"))
        await asyncio.sleep(0)
        head, body = await ask(site, "GET", "/api/games/2/review")
        assert head["status"] == 503
        assert json.loads(body["body"])["code"] == "busy"
        assert await ask(site, "GET", "/") == ["served"]
        may_end.set()
        assert await first == ["served"]
        assert await ask(site, "GET", "/api/games/3/review") == ["served"]

    run(scenario)
    assert "the 'review' lane is full" in caplog.text


@pytest.mark.parametrize(("method", "is_told"), [("GET", True), ("POST", False)])
def test_only_a_post_runs_on_after_its_client_has_gone(run, method, is_told):
    async def application(scope, receive, send):
        await receive()
        listening = asyncio.ensure_future(receive())
        await asyncio.sleep(0)
        await send(listening.done())

    messages = {"type": "http.request"}, {"type": "http.disconnect"}
    assert run(lambda: ask(WholeBodies(application), method, "/", *messages)) == [is_told]
