"""A browser plays over HTTPS, on another port, at the root and under a sub-path."""

import pytest
from playwright.sync_api import expect

from tests.cluster.cluster import running_cluster
from tests.support.browser import chromium, play_to_the_end, visitors
from tests.support.people import PASSWORD


@pytest.mark.parametrize("prefix", ["", "/poker"])
def test_two_friends_sign_in_invite_and_play_through_a_rolling_restart(tmp_path, prefix):
    with (
        running_cluster(tmp_path, prefix=prefix) as cluster,
        chromium() as browser,
        visitors(browser) as visitor,
    ):
        ann, bo = (visitor(cluster.url, ignore_https_errors=True) for _ in range(2))
        failures = []
        for person in (ann, bo):
            person.page.on("response", lambda r: r.status >= 400 and failures.append(r.url))

        ann.open("/accounts/signup/")
        ann.page.get_by_label("Username").fill("ann")
        ann.page.get_by_label("Password").fill(PASSWORD)
        ann.press("Sign up")
        expect(ann.page).to_have_url(f"{cluster.url}/")
        ann.create_room()
        assert f"{cluster.url}/r/{ann.code}" in ann.page.content()
        bo.join(ann.code, "Bo")
        ann.press("Start the game")
        bo.expect_phase("bidding")
        hand = bo.until(lambda state: state["you"]["hand"])["you"]["hand"]

        for worker in cluster.workers:
            assert worker.terminate() == 0
            worker.start()
        assert bo.hand == hand
        play_to_the_end(ann, bo)
        assert [seat["kind"] for seat in bo.state["seats"]] == ["account", "guest"]
        assert failures == []
