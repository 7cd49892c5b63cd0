"""The life of a member, as rooms/core/table/seating.py sets it out, in any order of events."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from accounts.lib.rate_limits import limiters
from accounts.lib.refusals import Refusal
from accounts.players import deletion, merging
from game.models import Participant
from rooms.core.models import Connection, Member, Phase
from rooms.core.protocol.table_view import public_view
from rooms.core.store.changes import read_table
from rooms.core.table.rights import rights_of
from tests.support.client import is_my_turn

anyone = st.integers(0, 5)
FRAMES = {"start": {}, "reopen": {}, "rules": {"rules": {}}, "add_bot": {"level": "easy"}}


class MemberLife(RuleBasedStateMachine):
    def __init__(self, site):
        super().__init__()
        self.site = site
        self.savepoint = transaction.savepoint()
        limiters.cache_clear()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(loser_gives_seat=st.booleans(), elimination=st.booleans())
    def begin(self, **rules):
        table = self.site.open_room(
            "Ann", "Bo", "Cy", start=True, start_cards=1, lose_at=3, seats=3, **rules
        )
        self.visitors = [*table, *(table[0].friend(name) for name in ("Di", "Ed", "Flo"))]
        self.visitors[3].watch()
        Member.objects.exclude(seat=None).update(wins=1, losses=1)  # As after earlier games.
        self.game, self.scores = None, self.read_scores()
        # Players whose seat went to their other browser, and who have not asked for one since.
        self.replaced = set()

    @property
    def table(self):
        return read_table(self.visitors[0].code)

    @rule(who=anyone, way=st.sampled_from(["join", "watch", "connect"]))
    def come(self, who, way):
        self.note_request(who, way)
        with suppress(Refusal):
            getattr(self.visitors[who], way)()

    @rule(who=anyone)
    def drop(self, who):
        while self.visitors[who].sockets:
            self.visitors[who].disconnect()

    @rule(who=anyone, frame=st.sampled_from(["leave", "back", "rematch"]))
    def send(self, who, frame):
        self.note_request(who, frame)
        with suppress(Refusal):
            self.visitors[who].do(frame)

    @rule(who=anyone, frame=st.sampled_from([*FRAMES, "rematch"]))
    def use_a_right(self, who, frame):
        """What the state offers is taken, and what it does not is refused."""
        visitor = self.visitors[who]
        self.note_request(who, frame)
        if you := visitor.state["you"]:
            is_repeat = frame == "rematch" and self.table.find(you["player"]).is_ready
            is_taken = visitor.refusal(frame, **FRAMES.get(frame, {})) is None
            assert is_taken == (frame in you["may"] or is_repeat)

    @rule(seat=st.integers(0, 2), frame=st.sampled_from(["hand_over", "hand_over", "remove"]))
    def act_as_host(self, seat, frame):
        table = self.table
        if table.host and table.watchers:
            member = table.seats[seat % len(table.seats)]
            self.drop_player(member.player_id)
            host = next(v for v in self.visitors if v.player.pk == table.room.host_id)
            with suppress(Refusal):
                host.do(frame, member=member.pk, to=table.watchers[-1].pk)
                if frame == "hand_over":  # The host may choose someone who was replaced before.
                    self.replaced.discard(table.watchers[-1].player_id)

    @rule(seat=st.integers(1, 2))
    def change_browser(self, seat):
        """A hand-over, and the game after it. Single steps would seldom get so far."""
        self.restart()
        self.come(5, "watch")
        self.act_as_host(seat, "hand_over")
        self.play(4)
        self.send(1 if seat == 2 else 2, "leave")  # So that the next game has a seat to fill.
        self.restart()

    def restart(self):
        for who, visitor in enumerate(self.visitors):
            if visitor.player.pk == self.table.room.host_id:
                self.use_a_right(who, "start")

    @rule()
    def leave_it_to_the_watchers(self):
        seated = {member.player_id for member in self.table.people}
        for who, visitor in enumerate(self.visitors):
            if visitor.player.pk in seated:
                self.send(who, "leave")
                self.drop(who)

    def note_request(self, who, request):
        # Someone who leaves and comes to watch again is a newcomer, and so is in line.
        if request in ("join", "back", "rematch", "leave"):
            self.replaced.discard(self.visitors[who].player.pk)

    def drop_player(self, player_id):
        for who, visitor in enumerate(self.visitors):
            if visitor.player.pk == player_id:
                self.drop(who)

    @rule(guest=anyone, account=anyone, is_carried=st.booleans())
    def merge(self, guest, account, is_carried):
        """Signing in merges a guest into an account, and so does opening a carry-over link."""
        if guest == account:
            return
        merged, kept = (self.visitors[who].player for who in (guest, account))
        theirs = self.scores.get(merged.pk, (0, 0))
        held = [*Participant.objects.filter(player__in=[merged, kept]).values_list("pk", flat=True)]
        self.drop(guest)
        self.replaced.discard(kept.pk)
        with suppress(Refusal):
            if is_carried:
                merging.carry(guest=kept, present=merged)
            elif not merging.merge(guest=merged, account=kept):
                return
            ours = self.scores.get(kept.pk, (0, 0))
            wins, losses = ours[0] + theirs[0], ours[1] + theirs[1]
            # A game that both played counts once.
            for seat in Participant.objects.filter(pk__in=held, player=None).exclude(place=None):
                wins -= seat.final_place == 1
                losses -= seat.forfeited or (seat.seat == seat.game.loser and seat.final_place > 1)
            self.scores[kept.pk] = (wins, losses)
            self.visitors[guest] = self.visitors[guest].friend("New")

    @rule(who=anyone)
    def delete(self, who):
        deletion.delete_player(self.visitors[who].player)
        self.visitors[who] = self.visitors[who].friend("New")

    @rule(rounds=st.integers(1, 4))
    def play(self, rounds):
        for _ in range(rounds):
            for visitor in self.visitors * 2:
                member = (table := self.table).find(visitor.player.pk)
                if member and member is table.to_move and visitor.sockets and not member.away:
                    assert is_my_turn(visitor.state)
                    visitor.move("bs" if table.state.bids else "quads:A")
            self.wait(6)

    @rule(seconds=st.sampled_from([0, 11, 130]))
    def wait(self, seconds):
        """Only time ends a reveal, and so only time may change a score."""
        seated = {member.player_id for member in self.table.people}
        self.site.wait(seconds)
        for member in self.table.watchers:
            if member.is_replaced and member.player_id in seated:
                assert not member.has_score
                self.replaced.add(member.player_id)
        scores = self.read_scores()
        assert sum(wins for wins, _ in scores.values()) >= sum(
            wins for player, (wins, _) in self.scores.items() if player in scores
        )
        self.scores = scores

    def read_scores(self):
        found = {m.player_id: (m.wins, m.losses) for m in self.table.members}
        return {v.player.pk: found.get(v.player.pk, (0, 0)) for v in self.visitors}

    @invariant()
    def a_score_follows_its_person(self):
        for player, score in self.read_scores().items():
            assert score == self.scores.get(player, (0, 0))

    @invariant()
    def nobody_is_dealt_in_twice_or_as_a_ghost(self):
        table = self.table
        assert [member.seat for member in table.seats] == list(range(len(table.seats)))
        seated = [member.player_id for member in table.people if member.player_id]
        assert len(seated) == len(set(seated))
        is_new_game, self.game = table.room.game_id != self.game, table.room.game_id
        if table.is_in_play:
            assert len(table.seats) == len(table.state.hands) <= 3
        if table.room.phase == Phase.LOBBY or (table.is_in_play and is_new_game):
            for member in table.people:
                assert member.player_id
                assert not member.is_gone
                assert member.player_id not in self.replaced

    @invariant()
    def a_table_never_waits_in_silence(self):
        table = self.table
        here = [m for m in table.members if m.player_id and m.is_connected and not m.is_gone]
        if table.is_in_play and public_view(table).paused:
            assert all(member.seat is None for member in here)
            assert not here or not all(member.is_gone for member in table.people)
        elif table.is_in_play:
            assert table.room.due_at - table.now <= timedelta(seconds=60)
        elif here and table.free_seats:
            assert table.host or any({"join", "rematch"} & {*rights_of(table, m)} for m in here)

    @invariant()
    def only_someone_with_a_socket_is_shown_as_connected(self):
        with_socket = set(Connection.objects.values_list("member", flat=True))
        for member in self.table.members:
            assert member.is_bot or not member.is_connected or member.pk in with_socket


def test_whatever_members_do_the_table_stays_sound(site):
    run_state_machine_as_test(
        lambda: MemberLife(site), settings=settings(max_examples=12, stateful_step_count=30)
    )
