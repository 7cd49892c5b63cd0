"""The socket at a table: /ws/rooms/CODE/."""

from collections.abc import Callable

import msgspec

from accounts.models import Player
from rooms.actions import chat, lobby, moves, presence
from rooms.actions.lookup import find_code
from rooms.models import Member
from rooms.protocol.frames import Json
from rooms.protocol.snapshots import Private, Snapshot, table_snapshot
from rooms.sockets import requests
from rooms.sockets.base import RECONNECT, PlayerSocket
from rooms.store.changes import Change, make_alone, read_table
from rooms.table import phases, seating
from rooms.table.table import Table
from rooms.worker import metrics
from rooms.worker.batches import in_batch
from rooms.worker.threads import in_database
from rooms.worker.worker import worker

FREE_RESENDS = 3

PLAIN_ACTIONS: dict[str, Callable[[Table, Member], None]] = {
    "start": phases.start,
    "reopen": phases.reopen,
    "ready": phases.mark_ready,
    "rematch": phases.want_rematch,
    "leave": seating.leave,
    "back": seating.come_back,
}


class TableSocket(PlayerSocket):
    shapes = {
        "move": requests.Move,
        "add_bot": requests.AddBot,
        "rules": requests.ChangeRules,
        "remove": requests.Remove,
        "hand_over": requests.HandOver,
        "chat": requests.Chat,
        "mute": requests.Mute,
        "report": requests.Report,
        **dict.fromkeys([*PLAIN_ACTIONS, "ping"], requests.Request),
    }

    def __init__(self) -> None:
        super().__init__()
        self.last_line = 0
        self.is_to_move = False
        self.free_resends = FREE_RESENDS

    def find_topic(self) -> str:
        typed = self.scope["url_route"]["kwargs"]["code"]
        self.code = find_code(typed, player=self.player, address=self.player.address)
        return self.code

    async def arrive(self) -> None:
        arrival = presence.arrival(
            code=self.code, player=self.player, socket_id=self.id, worker_id=worker.id
        )
        snapshot = table_snapshot(await in_batch(arrival))
        worker.hub.deliver(snapshot)
        await self.show({"snapshot": snapshot})

    def is_exempt_from_limit(self, request: requests.Request) -> bool:
        """Whatever else a player has sent, they may make their move."""
        return isinstance(request, requests.Move) and self.is_to_move

    async def handle(self, request: requests.Request) -> None:
        if isinstance(request, requests.Move):
            await self._move(request)
        elif request.type == "ready":  # The only other frame that comes in every round.
            await in_batch(action_change(self.code, self.player, request))
        else:
            await in_database(perform, self.code, self.player, request)

    async def present(self, snapshot: Snapshot, private: Private) -> None:
        you = private.view
        self.is_to_move = bool(you["can_call"] or you["lowest_raise"])
        await self.send_encoded(b'%s,"you":%s}' % (snapshot.public[:-1], msgspec.json.encode(you)))
        lines = await self._unseen_lines(snapshot)
        if audible := [line for line in lines if line["player"] not in you["muted"]]:
            await self.send_frame({"type": "chat", "lines": audible})

    async def miss_player(self, snapshot: Snapshot) -> None:
        table = await in_database(read_table, self.code)
        table.member_of(self.player)  # Refuses with the reason, unless they have rejoined since.
        await self.hang_up(RECONNECT)

    async def _move(self, request: requests.Move) -> None:
        with metrics.MOVE_SECONDS.time():
            is_new = await in_batch(move_change(self.code, self.player, request))
        self.free_resends = FREE_RESENDS if is_new else self.free_resends - 1
        if self.free_resends >= 0:
            self.allowance.refund()

    async def _unseen_lines(self, snapshot: Snapshot) -> list[Json]:
        if snapshot.last_line <= self.last_line:
            return []
        lines = snapshot.new_lines
        if snapshot.last_line > self.last_line + len(lines):
            lines = await in_database(chat.recent_lines, self.code, after=self.last_line)
        self.last_line = max([snapshot.last_line, *(line["id"] for line in lines)])
        return lines


def move_change(code: str, player: Player, request: requests.Move) -> Change[bool]:
    return moves.sent_move(
        code=code, player=player, move_id=request.id, turn=request.turn, text=request.move
    )


def action_change(code: str, player: Player, request: requests.Request) -> Change[None]:
    return Change(code, lambda table: _act_at_table(table, table.member_of(player), request))


def perform(code: str, player: Player, request: requests.Request) -> None:
    match request:
        case requests.Chat():
            chat.say(code=code, player=player, text=request.text)
        case requests.Mute():
            chat.set_muted(
                code=code, player=player, other_id=request.player, is_muted=request.muted
            )
        case requests.Report():
            chat.report(
                code=code, reporter=player, accused_id=request.player, reason=request.reason
            )
        case _:
            make_alone(action_change(code, player, request))


def _act_at_table(table: Table, member: Member, request: requests.Request) -> None:
    match request:
        case requests.AddBot():
            lobby.add_bot(table, member, request.level)
        case requests.ChangeRules():
            lobby.change_rules(table, member, request.rules)
        case requests.Remove():
            seating.remove(table, member, request.member)
        case requests.HandOver():
            seating.hand_over(table, member, request.member, request.to)
        case _:
            PLAIN_ACTIONS[request.type](table, member)
