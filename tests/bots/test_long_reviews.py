"""The review of an absurdly long game is bounded, linear and stoppable, and holds up no other."""

from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat

import pytest

from bots.review import background
from bots.review.judgement import review
from bots.review.positions import BIDS_OF_HISTORY, positions
from game.rules import Rules
from tests.bots.long_games import LONGEST, serve_slow_games, slow_rounds
from tests.support.client import http


def test_no_move_is_judged_with_more_than_a_bounded_history():
    rounds = slow_rounds(bids_per_round=100)
    *_, last = positions(LONGEST, rounds, seat=0)
    assert last.history == tuple(rounds[-1 - BIDS_OF_HISTORY // 100 : -1])


def test_a_review_stops_when_its_request_gives_up_and_a_second_try_goes_on(monkeypatch):
    rules, sent = Rules(lose_at=4), []
    rounds = tuple(slow_rounds(rules, bids_per_round=30))
    step = background._step

    def counted_step(some, deadline):
        sent.append(some[0])
        return step(some, deadline)

    # The clock is read once for the deadline, and then once for each step.
    clock = chain([0, -60, -60, 60], repeat(0))
    monkeypatch.setattr(background, "monotonic", lambda: next(clock))
    monkeypatch.setattr(background, "_step", counted_step)
    firsts = list(positions(rules, rounds, 0))[:: background.MOVES_PER_STEP]

    with pytest.raises(TimeoutError):
        background.review_in_background(rules, rounds, 0)
    assert sent == firsts[:3]
    assert background.review_in_background(rules, rounds, 0) == review(rules, rounds, 0)
    assert sent == firsts[:3] + firsts[2:]


def test_other_games_are_reviewed_while_the_longest_game_gets_its_first_moves(server):
    longest, first, *others = serve_slow_games(server, "", *["Rules(lose_at=3), 2"] * 4)

    def fetch(game):
        return http.get(f"{server.url}/api/games/{game}/review?seat=0", timeout=60)

    fetch(first)  # Starts the reviewing process.
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(fetch, longest)
        served = [fetch(game).json() for game in others]
        assert not slow.done()
    assert [(len(each["moves"]), each["unreviewed"]) for each in served] == [(2, 0)] * 3

    # On a busy machine a request gives up first, and the next one goes on from there.
    answers = chain([slow.result()], map(fetch, [longest] * 5))
    answer = next(answer for answer in answers if answer.status_code != 429).json()
    assert len(answer["moves"]) == background.MOST_MOVES
    assert answer["unreviewed"] > 7000
