from django.utils import timezone

from rooms.core.actions.bot_play import Decision, decide
from rooms.core.actions.overdue import acting_on_deadline
from rooms.core.models import Heartbeat
from tests.support.sitting import make, to_move


def test_a_last_move_whose_ack_was_lost_is_acked_even_once_the_rematch_has_begun(site):
    table = site.open_room("Ann", "Bo", start=True, lose_at=3)
    bluffer = to_move(table)
    bluffer.move("straight-flush:A,s")
    caller, last_move = to_move(table), {"id": "last", "turn": 1, "move": "bs"}
    caller.do("move", **last_move)
    site.wait(11)
    caller.do("rematch")
    caller.disconnect()
    bluffer.do("rematch")
    site.wait(0)

    before = caller.connect().state
    assert caller.refusal("move", **last_move) is None
    assert caller.state == before
    assert before["phase"] == "bidding"


def test_an_id_from_the_last_game_is_free_again(site):
    table = site.open_room("Ann", "Bo", start=True, lose_at=3)
    for _game in range(2):
        for move in ("straight-flush:A,s", "bs"):
            mover = to_move(table)
            mover.do("move", id="same", turn=mover.state["turn"], move=move)
        site.wait(11)
        table[0].do("start")
    assert table[0].state["turn"] == 4


def test_hard_is_shown_the_earlier_reveals_and_only_its_own_cards_of_this_round(site, monkeypatch):
    views = []

    def spy(view, rng):
        views.append(view)
        return "bs" if view["bids"] else "straight-flush:A,s"

    monkeypatch.setattr("rooms.core.actions.bot_play.LEVELS", {"hard": spy})
    [ann] = site.open_room("Ann", bots=["hard"], start=True)
    seat, hands = ann.state["you"]["seat"], {}
    while not views or sum(views[-1]["card_counts"]) == 4:
        state = ann.state
        hands.setdefault(state["round"], state["you"]["hand"])
        if state["phase"] == "bidding" and state["to_move"] == seat:
            ann.move("bs" if state["bids"] else "straight-flush:A,s")
        else:
            site.wait(0.5)

    [earlier] = views[-1].pop("history")
    assert earlier["hands"][seat] == hands[1]
    assert set(views[-1]) == {"seat", "hand", "card_counts", "lose_at", "bids"}
    assert len(views[-1]["hand"]) == views[-1]["card_counts"][1 - seat]
    assert not set(views[-1]["hand"]) & set(hands[2])


def test_a_decision_counts_once_and_only_for_the_turn_that_it_was_made_for(site):
    [ann] = site.open_room("Ann", bots=["easy", "easy"], start=True)
    while ann.state["to_move"] != 0:
        site.wait(0.5)
    ann.move(ann.state["you"]["lowest_raise"])
    turn = ann.state["turn"]
    site.be_down_for(3)
    question = make(acting_on_deadline(ann.room_id, site.worker_id))
    assert ann.state["turn"] == turn
    decision = Decision(question.turn, False, (1, question.state.rules.bids[-2]))
    for _ in range(2):
        make(acting_on_deadline(ann.room_id, site.worker_id, decision))
        site.be_down_for(3)
    assert ann.state["turn"] == turn + 1


def test_a_player_who_moves_while_the_stand_in_thinks_keeps_their_move(site):
    mover = to_move(site.open_room("Ann", "Bo", start=True))
    site.be_down_for(61)
    Heartbeat.objects.update(beat_at=timezone.now())
    decision = decide(make(acting_on_deadline(mover.room_id, site.worker_id)), [])
    mover.move("pair:K")
    make(acting_on_deadline(mover.room_id, site.worker_id, decision))
    assert [bid["bid"] for bid in mover.state["bids"]] == ["pair:K"]


def test_a_failed_bots_opening_is_legal_under_the_rooms_rules(site, monkeypatch):
    monkeypatch.setattr(
        "rooms.core.actions.bot_play.LEVELS", {"medium": lambda view, rng: "flush:K,h"}
    )
    ann, _bo = site.open_room("Ann", "Bo", start=True, flush="none", jokers=1)
    site.wait(61)
    assert [bid["bid"] for bid in ann.state["bids"]] == ["high:2"]
