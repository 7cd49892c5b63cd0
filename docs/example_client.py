"""Plays one game against a bot, by exact odds. Usage: example_client.py http://127.0.0.1:8000"""

import json
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect

from game.rules import chance, parse_bid, parse_cards, raises_over


def post(url: str, body: dict[str, Any], headers: dict[str, str]) -> Any:
    with urlopen(Request(url, json.dumps(body).encode(), headers)) as answer:
        return json.load(answer)


def choose_move(state: dict[str, Any]) -> str:
    hand = parse_cards(state["you"]["hand"])
    unseen = sum(seat["cards"] for seat in state["seats"]) - len(hand)
    last = parse_bid(state["bids"][-1]["bid"]) if state["bids"] else None
    if last and (chance(last, hand, unseen) < 0.4 or not raises_over(last)):
        return "bs"
    return str(max(raises_over(last), key=lambda bid: chance(bid, hand, unseen)))


def play(site: str) -> None:
    token = post(f"{site}/api/guests", {"name": "Example"}, {})["token"]
    headers = {"Authorization": f"Bearer {token}"}
    code = post(f"{site}/api/rooms", {"bots": ["medium"]}, headers)["code"]
    address = f"{site.replace('http', 'ws', 1)}/ws/rooms/{code}/"
    with connect(address, additional_headers=headers) as socket:
        socket.send(json.dumps({"type": "start"}))
        for frame in map(json.loads, socket):
            if frame["type"] == "error":
                sys.exit(frame["message"])
            if frame["type"] != "state":
                continue
            if frame["phase"] == "finished":
                print(f"{frame['seats'][frame['loser']]['name']} lost in round {frame['round']}.")
                return
            if frame["to_move"] == frame["you"]["seat"]:
                # With the turn as its id, a move sent twice is applied once.
                move = {"id": str(frame["turn"]), "turn": frame["turn"], "move": choose_move(frame)}
                socket.send(json.dumps({"type": "move", **move}))


if __name__ == "__main__":
    play(sys.argv[1].rstrip("/"))
