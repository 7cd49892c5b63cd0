from dataclasses import replace

import pytest

from bots.review.calibration import verdicts_by_level
from bots.review.commentary import describe
from bots.review.judgement import Verdict, judge, review
from game.rules import Reveal, Rules, SeatBid, parse_bid, parse_cards, parse_move
from tests.support.client import Program


def verdict(hand, facing, move, others=2):
    view = {
        "seat": 1,
        "hand": hand.split(),
        "card_counts": [others, len(hand.split())],
        "lose_at": 8,
        "bids": [{"seat": 0, "bid": facing}] if facing else [],
    }
    return judge(view, parse_move(move)).verdict


@pytest.mark.parametrize(
    ("hand", "facing", "move", "expected"),
    [
        ("Kh Kd", "high:K", "bs", Verdict.MISTAKE),
        ("Kh Kd", "high:K", "pair:K", Verdict.SOUND),
        ("7h 2c", "quads:9", "bs", Verdict.SOUND),
        ("7h 2c", "quads:9", "quads:A", Verdict.MISTAKE),
        ("7h 2c", None, "straight-flush:A,s", Verdict.MISTAKE),
    ],
)
def test_plain_cases_are_judged_as_anyone_would(hand, facing, move, expected):
    assert verdict(hand, facing, move) is expected


def test_weaker_bots_are_flagged_more_and_hards_bluffs_pass_as_sound():
    counts = verdicts_by_level(games=25, seed=1)
    assert counts["hard"][Verdict.BLUFF] > 3 * counts["hard"][Verdict.MISTAKE]
    flagged = {level: c[Verdict.MISTAKE] / c.total() for level, c in counts.items()}
    assert flagged["easy"] > flagged["medium"] > flagged["hard"]


def test_how_the_cards_fell_changes_the_story_but_not_the_verdict():
    bids = (SeatBid(0, parse_bid("pair:A")),)
    lucky = Reveal(1, (parse_cards("7h 3d"), parse_cards("9c 2c")), bids, caller=1)
    unlucky = replace(lucky, hands=(parse_cards("Ah Ad"), lucky.hands[1]))
    [won], [lost] = (review(Rules(lose_at=3), [played], seat=1) for played in (lucky, unlucky))
    assert won.judgement == lost.judgement
    assert (won.was_true, lost.was_true) == (False, True)
    assert "caught a false bid" in describe([won])["moments"][0]["sentence"]
    assert "though the cards were there" in describe([lost])["moments"][0]["sentence"]


def test_a_server_reviews_each_of_a_players_moves(server):
    program = Program(server)
    socket = program.join(program.create_room(["medium"]))
    socket.do("start")
    path = f"/api/games/{socket.play_to_the_end()['game']}"
    rounds = program.get(path).json()["rounds"]
    answer = program.get(f"{path}/review").json()

    made = [
        (played["round"], index, move["bid"])
        for played in rounds
        for index, move in enumerate([*played["bids"], {"seat": played["caller"], "bid": "bs"}])
        if move["seat"] == 0
    ]
    assert [(move["round"], move["index"], move["move"]) for move in answer["moves"]] == made
    assert all(0 < sum(o["probability"] for o in move["hard"]) < 1.001 for move in answer["moves"])
    assert len({moment["round"] for moment in answer["moments"]}) == 3
    assert program.get(f"{path}/review?seat=2").status_code == 400
    assert Program(server).get(f"{path}/review?seat=0").json()["code"] == "game_private"
