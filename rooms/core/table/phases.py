"""A game's course in its room: the start, each deal, the end, and the rematch."""

from functools import partial
from random import SystemRandom

from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from game import records
from game.models import Game, Participant
from game.results import record_result
from game.rules import MIN_PLAYERS, GameState, new_game, next_round
from game.stored_state import dump_rules
from rooms.chat.models import Report
from rooms.core.models import Member, Phase
from rooms.core.table import hand_overs, rated, seating, waiting_list
from rooms.core.table.result import keep_result
from rooms.core.table.table import Table
from rooms.standing import regulars

# The operating system's randomness. Tests put a seeded generator here.
rng = SystemRandom()


def start(table: Table, host: Member) -> None:
    table.check_host(host)
    table.check_phase(Phase.LOBBY, Phase.FINISHED)
    begin_game(table)


def reopen(table: Table, host: Member) -> None:
    table.check_host(host)
    table.check_phase(Phase.FINISHED)
    table.keep_settings_for(host)
    return_to_lobby(table)


def mark_ready(table: Table, member: Member) -> None:
    table.seat_of(member)
    # A tap that arrives just after the reveal has ended is no mistake.
    member.is_ready |= table.room.phase == Phase.REVEAL


def want_rematch(table: Table, member: Member) -> None:
    if (
        table.room.phase == Phase.FINISHED
        and member.seat is None
        and waiting_list.has_seat_for(table, member)
    ):
        waiting_list.give_seat(member, len(table.seats))
    table.seat_of(member)
    table.check_phase(Phase.FINISHED)
    if not table.kind.offers_rematch:
        raise Refusal("wrong_phase", _("A quick match has no rematch. Queue again instead."), 409)
    seating.mark_present(table, member)
    member.is_ready = True


def rematch(table: Table) -> None:
    return_to_lobby(table)
    rated.lapse_if_unfit(table)
    if len(table.seats) >= MIN_PLAYERS and not rated.objection_to_deal(table):
        begin_game(table)


def begin_game(table: Table) -> None:
    room = table.room
    waiting_list.reseat(table)
    if len(table.seats) < MIN_PLAYERS:
        message = _("A game needs at least two players. Invite a friend, or add a bot.")
        raise Refusal("too_few_players", message, 409)
    rated.lapse_if_unfit(table)
    if objection := rated.objection_to_deal(table):
        raise objection
    room.game = Game(rules=dump_rules(room.rules), is_open_match=table.is_public)
    participants = [
        Participant(seat=seat, bot_level=m.bot_level, bot_face=m.bot_face, **_identity(m))
        for seat, m in enumerate(table.seats)
    ]
    table.queued_writes.append(partial(records.record_start, room.game, participants))
    regulars.count_game(table)
    room.resumed_at, room.skips_to_result = table.now, False
    _set_phase(table, Phase.BIDDING, new_game(len(table.seats), rng, room.rules))


def after_move(table: Table, state: GameState) -> None:
    if not (state.reveal and state.is_revealed):
        _set_phase(table, Phase.BIDDING, state)
        return
    game_id = str(table.room.game_id)
    table.new_rows.append(records.played_round(game_id, state.reveal))
    if state.outcome:
        # Going after one's elimination is not leaving early.
        in_last_round = [seat for seat, hand in enumerate(state.hands) if hand]
        leavers = {seat for seat in in_last_round if table.seats[seat].is_gone}
        table.queued_writes.append(
            partial(
                record_result,
                game_id=game_id,
                state=state,
                leavers=leavers,
                is_rated=table.is_rated,
                now=table.now,
            )
        )
    _set_phase(table, Phase.REVEAL, state)


def end_reveal(table: Table, next_deal: GameState | None = None) -> None:
    state = table.state
    assert state is not None
    for taker in hand_overs.swap_promised_seats(table):
        held = Participant.objects.filter(game_id=table.room.game_id, seat=table.seat_of(taker))
        table.queued_writes.append(
            partial(held.update, from_turn=table.room.turn, **_identity(taker))
        )
    if outcome := state.outcome:
        keep_result(table, outcome.loser)
        regulars.count_game(table)
        for member in table.members:
            member.former_seat = None  # There is no later deal at which to take it back.
        table.room.last_finished_game_id = table.room.game_id
        _set_phase(table, Phase.FINISHED, state)
    else:
        _set_phase(table, Phase.BIDDING, next_deal or next_round(state, rng))


def return_to_lobby(table: Table) -> None:
    waiting_list.reseat(table)
    table.room.game = None
    _set_phase(table, Phase.LOBBY, None)


def close(table: Table) -> None:
    room = table.room
    discard_unfinished_game(table)
    regulars.disband(table)
    room.game, room.listed, room.name, room.named_by = None, False, "", None
    _set_phase(table, Phase.CLOSED, None)


def discard_unfinished_game(table: Table) -> None:
    """A game that nobody will finish leaves no record, unless it is a report's evidence."""
    unfinished = Game.objects.filter(pk=table.room.game_id, finished_at=None)
    evidence = Report.objects.exclude(game=None).values("game")
    table.queued_writes.append(unfinished.exclude(pk__in=evidence).delete)


def _set_phase(table: Table, phase: Phase, state: GameState | None) -> None:
    table.room.phase, table.state = phase, state
    table.room.waiting_since = table.now
    for member in table.members:
        member.is_ready = False


def _identity(member: Member) -> dict[str, object]:
    return {"player": member.player, "name": member.name, "kind": member.kind}
