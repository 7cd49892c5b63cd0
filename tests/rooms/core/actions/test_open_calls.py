"""Under open calls, any seat but the bidder's may call the last bid."""

import pytest

from game.models import PlayedMove
from tests.support.sitting import fire, to_move

ABSURD = "straight-flush:K,s"


@pytest.fixture
def asked(monkeypatch):
    """The seats asked to call out of turn. They call only an absurd bid, and in turn they raise."""
    asked = []

    def calls(view, rng):
        asked.append(view["seat"])
        return view["bids"][-1]["bid"] == ABSURD

    def raises(view, rng):
        return f"high:{'23456789T'[len(view['bids'])]}"

    monkeypatch.setattr("rooms.core.actions.bot_play.CALLS_OUT_OF_TURN", {"easy": calls})
    monkeypatch.setattr("rooms.core.actions.bot_play.LEVELS", {"easy": raises, "medium": raises})
    return asked


def at_turn_of(seat, site, *people, bots=0, open_calls=True):
    """The first person has seat 0. Bots come next, and then the other people."""
    table = site.open_room(*people, bots=["easy"] * bots, start=True, open_calls=open_calls)
    while (state := table[0].state)["to_move"] != seat:
        if state["seats"][state["to_move"]]["kind"] == "bot":
            site.wait(0.1)
        else:
            raise_lowest(to_move(table))
    return table


def raise_lowest(visitor):
    visitor.move(visitor.state["you"]["lowest_raise"])


def test_anyone_but_the_bidder_may_call_and_only_the_seat_to_move_may_raise(site):
    ann, _bo, cy = at_turn_of(0, site, "Ann", "Bo", "Cy")
    ann.move(ABSURD)
    turn = ann.state["turn"]
    assert cy.state["you"]["can_call"] is True
    assert cy.state["you"]["lowest_raise"] is None
    assert ann.refusal("move", id=1, turn=turn, move="bs")
    assert cy.refusal("move", id=1, turn=turn, move="straight-flush:A,s") == "not_your_turn"
    cy.move("bs")
    assert cy.state["reveal"]["caller"] == 2
    assert PlayedMove.objects.last().seat == 2


def test_a_late_call_is_refused_and_never_lands_on_the_next_bid(site):
    ann, bo, _cy, di = at_turn_of(0, site, "Ann", "Bo", "Cy", "Di")
    raise_lowest(ann)
    seen = di.state["turn"]
    raise_lowest(bo)
    assert di.refusal("move", id=1, turn=seen, move="bs") == "stale_turn"


def test_a_bot_calls_out_of_turn_only_after_people_have_had_three_seconds(site, asked):
    [ann] = at_turn_of(0, site, "Ann", bots=2)
    ann.move(ABSURD)
    site.wait(2.9)
    assert ann.state["phase"] == "bidding"
    assert ann.state["bids"][-1]["bid"] == ABSURD
    site.wait(0.2)
    assert ann.state["reveal"]["caller"] == 2


def test_the_next_bot_leaves_a_bid_standing_for_three_seconds(site, asked):
    [ann] = at_turn_of(1, site, "Ann", bots=2)
    while ann.state["to_move"] == 1:
        site.wait(0.05)
    site.wait(2.9)
    assert ann.state["to_move"] == 2
    assert ann.state["you"]["can_call"] is True
    site.wait(0.2)
    assert ann.state["to_move"] == 0


def test_people_have_their_three_seconds_at_a_fast_table_too(site, asked):
    ann, bo = at_turn_of(0, site, "Ann", "Bo", bots=1)
    ann.do("pace", pace="fast")
    raise_lowest(ann)
    site.wait(0.5)
    bo.move(ABSURD)
    site.wait(2.9)
    assert ann.state["phase"] == "bidding"
    site.wait(0.2)
    assert ann.state["reveal"]["caller"] == 1


def test_the_three_seconds_follow_the_sites_pace(site, asked, settings):
    [ann] = at_turn_of(0, site, "Ann", bots=2)
    settings.PACE = 2
    ann.move(ABSURD)
    site.wait(5.9)
    assert ann.state["phase"] == "bidding"
    site.wait(0.2)
    assert ann.state["phase"] == "reveal"


def test_each_bot_is_asked_once_for_a_bid_and_the_movers_clock_runs_on(site, asked):
    ann, bo = at_turn_of(3, site, "Ann", "Bo", bots=2)
    raise_lowest(bo)
    asked.clear()
    deadline = ann.state["deadline"]
    site.wait(30)
    fire(ann.room_id)
    assert asked == [1, 2]
    assert ann.state["to_move"] == 0
    assert ann.state["deadline"] == deadline


def test_a_stand_in_never_calls_out_of_turn(site, asked):
    ann, _bo, cy = at_turn_of(0, site, "Ann", "Bo", "Cy")
    cy.do("leave")
    ann.move(ABSURD)
    site.wait(30)
    assert asked == []
    assert ann.state["phase"] == "bidding"


def test_without_the_rule_no_bot_is_asked(site, asked):
    ann, bo = at_turn_of(3, site, "Ann", "Bo", bots=2, open_calls=False)
    bo.move(ABSURD)
    site.wait(30)
    assert asked == []
    assert ann.state["phase"] == "bidding"
