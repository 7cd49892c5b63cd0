from tests.support.sitting import to_move


def test_a_last_move_whose_ack_was_lost_is_acked_even_once_the_rematch_has_begun(site):
    table = site.open_room("Ann", "Bo", start=True, lose_at=3)
    bluffer = to_move(table)
    bluffer.move("straight-flush:A,s")
    caller, last_move = to_move(table), {"id": "last", "turn": 1, "move": "bs"}
    caller.do("move", **last_move)
    caller.disconnect()
    site.wait(11)
    bluffer.do("rematch")
    site.wait(0)

    before = caller.connect().state
    assert caller.refusal("move", **last_move) is None
    assert (caller.state, before["phase"]) == (before, "bidding")


def test_an_id_from_the_last_game_is_free_again(site):
    table = site.open_room("Ann", "Bo", start=True, lose_at=3)
    for _game in range(2):
        for move in ("straight-flush:A,s", "bs"):
            mover = to_move(table)
            mover.do("move", id="same", turn=mover.state["turn"], move=move)
        site.wait(11)
        table[0].do("start")
    assert table[0].state["turn"] == 4
