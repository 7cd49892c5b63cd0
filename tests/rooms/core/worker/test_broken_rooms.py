"""A broken room, on a real server."""

from tests.support.client import http, start_pair
from tests.support.waiting import wait_until

CHANGE = "room = Room.objects.get(pk={!r}); {}; room.save(update_fields=['state'])"
SET_ASIDE = "bspoker_rooms_set_aside 1.0"


def metrics(server):
    return http.get(f"{server.url}/metrics", headers={"Authorization": "Bearer secret"}).text


def test_its_players_are_told_and_play_on_once_it_is_mended(start_server):
    server = start_server(BSPOKER_METRICS_TOKEN="secret")
    (mover, other), (bystander, _) = start_pair(server), start_pair(server)
    code, hand = mover.state["code"], mover.state["you"]["hand"]
    server.shell(CHANGE.format(code, "room.state['format'] = 99"))

    assert mover.ask("move", turn=0, move="pair:K")["code"] == "room_set_aside"
    assert other.next("error")["code"] == "room_set_aside"
    assert other.close_code() == 4503
    assert SET_ASIDE in metrics(server)
    assert bystander.move()["turn"] == 1
    assert mover.program.open("/ws/queue/").receive()["type"] == "queue"

    server.shell(CHANGE.format(code, "room.state['format'] = 1"))
    wait_until(lambda: SET_ASIDE not in metrics(server), "the room to be taken back")
    again = mover.program.connect(code)
    assert again.state["you"]["hand"] == hand
    assert again.move()["turn"] == 1
    assert server.log.count(f"Room {code} is set aside") == 1
