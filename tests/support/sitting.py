"""A room driven in this process, on a clock that the test turns. Needs the database."""

import json
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

from django.db import connection
from django.utils import timezone

from accounts.lib.refusals import Refusal
from accounts.models import Player
from game.records import past_reveals
from rooms.chat.requests import Talk
from rooms.core.actions import bot_play, lobby, overdue, presence
from rooms.core.models import Heartbeat, Room
from rooms.core.protocol.rules import RuleChanges
from rooms.core.protocol.snapshots import table_snapshot
from rooms.core.protocol.state import encode_state
from rooms.core.sockets.requests import read_envelope
from rooms.core.sockets.table_requests import requests
from rooms.core.store.changes import Change, locked_table, make_together
from rooms.core.table import seating
from rooms.core.worker import heartbeat
from tests.support.client import plain_move

WORKER_ID = uuid4()


class Site:
    """Stands where a worker would: it beats, and fires deadlines as time passes."""

    def __init__(self, traveller):
        self.traveller = traveller
        self.worker_id = WORKER_ID
        heartbeat.beat(self.worker_id, had_outage=False)

    def wait(self, seconds):
        end = timezone.now() + timedelta(seconds=seconds)
        while (due := Room.objects.filter(due_at__lte=end).order_by("due_at").first()) is not None:
            self._run_until(max(due.due_at, timezone.now()))
            fire(due.pk)
        self._run_until(end)

    def be_down_for(self, seconds):
        self.traveller.shift(timedelta(seconds=seconds))

    def restart_after(self, seconds):
        self.be_down_for(seconds)
        heartbeat.beat(self.worker_id, had_outage=False)
        self.wait(0)

    def open_room(self, *people, bots=(), start=False, **rules):
        """The first is the host. Names become new guests. All are connected."""
        players = [p if isinstance(p, Player) else Player.objects.create(name=p) for p in people]
        room = lobby.create_room(host=players[0], bots=bots, rules=RuleChanges(**rules))
        visitors = [Visitor(self, room.code, player).join() for player in players]
        if start:
            visitors[0].do("start")
        return visitors

    def _run_until(self, moment):
        self.traveller.move_to(moment)
        Heartbeat.objects.filter(pk=self.worker_id).update(beat_at=moment)


class Visitor:
    def __init__(self, site, code, player):
        self.site, self.code, self.player = site, code, player
        self.room_id = Room.objects.get(code=code).pk
        self.sockets = []

    def friend(self, name):
        return Visitor(self.site, self.code, Player.objects.create(name=name))

    def join(self, how=seating.join):
        with locked_table(self.room_id) as table:
            how(table, self.player)
        return self.connect()

    def watch(self):
        return self.join(seating.watch)

    def connect(self, worker_id=None):
        self.sockets.append(uuid4())
        arrival = presence.arrival(
            room_id=self.room_id,
            player=self.player,
            socket_id=self.sockets[-1],
            worker_id=worker_id or self.site.worker_id,
        )
        make(arrival)
        return self

    def disconnect(self):
        make(presence.departure(self.room_id, self.sockets.pop()))

    def do(self, type, **fields):
        data = json.dumps({"type": type, **fields}, ensure_ascii=False).encode()
        request = requests.read(data, read_envelope(data))
        if isinstance(request, Talk):
            change = request.perform(self.room_id, self.player)
        else:
            change = request.change(self.room_id, self.player)
        if change:
            make(change)

    def refusal(self, type, **fields):
        """The code with which a frame is refused. It must leave the room as it was."""
        before = self.state
        try:
            self.do(type, **fields)
        except Refusal as refusal:
            assert self.state == before
            return refusal.code
        return None

    def move(self, move=None):
        state = self.state
        self.do("move", id=str(uuid4()), turn=state["turn"], move=move or plain_move(state))

    @property
    def state(self):
        snapshot = make(Change(self.room_id, table_snapshot))
        private = snapshot.private.get(self.player.pk)
        you = private.view if private else b"null"
        return json.loads(encode_state(snapshot.version, snapshot.public, you))

    @property
    def seat(self):
        state = self.state
        return state["seats"][state["you"]["seat"]]

    @property
    def id(self):
        return self.state["you"]["id"]


def make_alone(change):
    outcome = make_together([change])[change]
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def make(change):
    """Fails if the change writes by itself, which a refusal in a batch would not undo."""

    def only_read(execute, sql, *rest):
        assert sql.startswith("SELECT"), f"Queue this on the table: {sql}"
        return execute(sql, *rest)

    def work(table):
        with connection.execute_wrapper(only_read):
            return change.work(table)

    return make_alone(replace(change, work=work))


def fire(room_id):
    """Acts on the room's deadline as a worker does, but with the bots on this thread."""
    if question := make(overdue.acting_on_deadline(room_id, WORKER_ID)):
        decision = bot_play.decide(question, past_reveals(question.game_id))
        make(overdue.acting_on_deadline(room_id, WORKER_ID, decision))


def to_move(visitors):
    return next(v for v in visitors if (s := v.state)["you"] and s["you"]["seat"] == s["to_move"])


def play_round(visitors, loser):
    """Has the visitors bid on to `loser`, who bluffs and is called. Ends in the reveal."""
    while to_move(visitors) is not loser:
        mover = to_move(visitors)
        mover.move(mover.state["you"]["lowest_raise"])
    loser.move(_false_bid(visitors))
    to_move(visitors).move("bs")


def play_out(visitors, loser):
    while loser.state["phase"] != "finished":
        play_round(visitors, loser)
        loser.site.wait(11)


def _false_bid(visitors):
    held = {card for visitor in visitors for card in visitor.state["you"]["hand"]}
    return next(f"quads:{r}" for r in "AKQJT98765432" if not all(r + s in held for s in "cdhs"))
