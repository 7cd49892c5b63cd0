import asyncio
import json
from urllib.request import Request, urlopen

from websockets.asyncio.client import connect

SITE = "{{ address|safe }}"


def post(path, body, headers):
    request = Request(SITE + path, json.dumps(body).encode(), headers)
    return json.load(urlopen(request))


async def play():
    token = post("/api/guests", {"name": "First try"}, {})["token"]
    headers = {"Authorization": f"Bearer {token}"}
    room = {"bots": ["easy"], "rules": {"lose_at": 4}}
    code = post("/api/rooms", room, headers)["code"]
    address = SITE.replace("http", "ws", 1) + f"/ws/rooms/{code}/"
    async with connect(address, additional_headers=headers) as socket:
        await socket.send(json.dumps({"type": "start"}))
        async for text in socket:
            state = json.loads(text)
            if state["type"] != "state":
                continue
            you, turn = state["you"], state["turn"]
            if state["phase"] == "finished":
                print(state["seats"][state["loser"]]["name"], "lost.")
                return
            if state["to_move"] == you["seat"]:
                move = "bs" if you["can_call"] else you["lowest_raise"]
                print("Holding", *you["hand"], "I say", move)
                frame = {"type": "move", "id": turn, "turn": turn, "move": move}
                await socket.send(json.dumps(frame))


asyncio.run(play())
