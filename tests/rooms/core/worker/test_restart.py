"""A server is killed, and every game goes on where it was."""

import time

from tests.support.client import Program, is_my_turn, start_pair


def reconnect(socket):
    return socket.program.connect(socket.state["code"])


def test_an_acked_move_and_both_hands_survive_kill_9(start_server):
    server = start_server()
    mover, other = start_pair(server)
    mover.do("move", id="kept", turn=0, move="pair:K")
    server.kill()
    server.start()
    mover_again, other_again = reconnect(mover), reconnect(other)
    assert other_again.state["bids"] == [{"seat": mover.state["you"]["seat"], "bid": "pair:K"}]
    assert mover_again.state["you"]["hand"] == mover.state["you"]["hand"]
    assert other_again.state["you"]["hand"] == other.state["you"]["hand"]
    mover_again.do("move", id="kept", turn=0, move="pair:K")
    assert other_again.move("bs")["turn"] == 2


def test_a_bot_that_was_thinking_moves_after_the_restart(start_server):
    server = start_server(pace=100)
    program = Program(server)
    socket = program.join(program.create_room(["hard"]))
    socket.do("start")
    if is_my_turn(socket.until(lambda state: state["phase"] == "bidding")):
        socket.move()
    server.kill()
    server.environment["BSPOKER_PACE"] = "0"
    server.start()
    assert reconnect(socket).play_to_the_end()["game"] == socket.state["game"]


def test_nobody_is_timed_out_for_the_time_that_the_server_was_down(start_server):
    server = start_server()
    mover, _other = start_pair(server, turn_seconds=5)
    server.kill()
    time.sleep(max(0, mover.state["deadline"] / 1000 - time.time()))  # The outage itself.
    server.start()
    state = reconnect(mover).until(lambda state: (state["deadline"] or 0) > time.time() * 1000)
    assert state["turn"] == 0
    assert state["bids"] == []


def test_on_sigterm_clients_are_told_to_reconnect(start_server):
    server = start_server()
    mover, other = start_pair(server)
    assert server.terminate() == 0
    assert mover.close_code() == 4503
    assert other.close_code() == 4503
