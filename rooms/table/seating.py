"""Coming to a room, and going from it."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player
from rooms.models import Away, Member, Phase
from rooms.table.table import Table, no_such_member

MOST_WATCHERS = 20
# A watcher who has been offline for longer is taken to have gone.
WATCHER_PATIENCE = timedelta(minutes=2)


def check_may_join(table: Table, player: Player | None) -> None:
    table.check_open_to(player)
    member = table.find(player.pk) if player else None
    if member and member.seat is not None:
        return
    if table.is_in_play or not table.kind.seats_newcomers:
        raise Refusal("room_started", _("This game has already started."), 409)
    check_free_seat(table)


def check_free_seat(table: Table) -> None:
    if not table.has_free_seat:
        raise Refusal("room_full", _("Every seat at this table is taken."), 409)


def join(table: Table, player: Player) -> Member:
    check_may_join(table, player)
    return seat_player(table, player)


def seat_player(table: Table, player: Player) -> Member:
    member = table.find(player.pk) or _admit(table, player)
    if member.seat is None:
        member.seat = len(table.seats)
    mark_present(table, member)
    return member


def check_may_watch(table: Table, player: Player | None) -> None:
    table.check_open_to(player)
    if player and table.find(player.pk):
        return
    if len(table.watchers) - len(_absent_watchers(table)) >= MOST_WATCHERS:
        raise Refusal("room_full", _("This room has all the watchers that it can take."), 409)


def watch(table: Table, player: Player) -> Member:
    check_may_watch(table, player)
    if member := table.find(player.pk):
        return member
    _drop_absent_watchers(table)
    return _admit(table, player)


def leave(table: Table, member: Member) -> None:
    """Someone who has gone already stays as they are, so leaving undoes no removal."""
    if not member.is_gone:
        _give_up_place(table, member)


def vacate(table: Table, member: Member) -> None:
    """Cut a place loose from its player. If it is a seat in a game, the stand-in plays on."""
    _give_up_place(table, member)
    member.player = None
    member.offline_since = table.now


def remove(table: Table, host: Member, member_id: int) -> None:
    table.check_host(host)
    member = table.member_by_id(member_id)
    if member is host:
        raise Refusal("no_such_member", _("You cannot remove yourself. Leave instead."))
    if member is table.find(table.room.creator_id):
        raise Refusal("not_host", _("The room's creator cannot be removed."), 403)
    if member.is_bot:
        table.check_phase(Phase.LOBBY)
        leave(table, member)
    else:
        expel(table, member)


def expel(table: Table, member: Member) -> None:
    """Their row stays, which is what keeps them out."""
    member.away = Away.REMOVED
    member.takes_seat = member.former_seat = None
    if table.room.phase == Phase.LOBBY:
        member.seat = None
        _close_ranks(table)


def mark_present(table: Table, member: Member) -> None:
    """They are here: neither the stand-in nor a watcher is needed for their seat."""
    if member.away:
        member.away = ""
        member.timeouts_in_a_row = 0
    for watcher in table.watchers:
        if watcher.takes_seat == member.seat != watcher.former_seat:
            watcher.takes_seat = None


def come_back(table: Table, member: Member) -> None:
    mark_present(table, member)
    if member.former_seat is not None:
        _promise_seat(table, member, member.former_seat)


def hand_over(table: Table, host: Member, member_id: int, watcher_id: int) -> None:
    table.check_host(host)
    table.check_phase(Phase.BIDDING, Phase.REVEAL)
    holder, watcher = table.member_by_id(member_id), table.member_by_id(watcher_id)
    if holder.seat is None or watcher not in table.watchers:
        raise no_such_member()
    if holder.is_connected and not holder.away:
        raise Refusal("not_away", _("Only a seat whose player is away can be handed over."), 409)
    _promise_seat(table, watcher, holder.seat)


def swap_handed_seats(table: Table) -> list[Member]:
    """Only between deals, so that nobody sees a hand that was dealt to someone else."""
    takers = [watcher for watcher in table.watchers if watcher.takes_seat is not None]
    for taker in takers:
        holder = next(member for member in table.seats if member.seat == taker.takes_seat)
        if taker.former_seat != holder.seat and holder.away != Away.REMOVED:
            holder.former_seat = holder.seat
        taker.seat, holder.seat = holder.seat, None
        taker.takes_seat = taker.former_seat = None
    return takers


def reseat(table: Table) -> None:
    """Between games: free the seats of those who have gone, and give watchers the free ones."""
    for member in list(table.members):
        member.takes_seat = member.former_seat = None
        if member.away == Away.REMOVED and member.player_id:
            member.seat = None
        elif member.is_gone:
            table.members.remove(member)
        else:
            member.away, member.timeouts_in_a_row = "", 0
    _drop_absent_watchers(table)
    # Someone who left after the game may have come back to find their place taken.
    for latecomer in table.seats[table.room.rules.most_players :]:
        latecomer.seat = None
    _close_ranks(table)
    for watcher in table.watchers:
        if table.has_free_seat:
            watcher.seat = len(table.seats)


def _admit(table: Table, player: Player) -> Member:
    member = Member(room=table.room, player=player, offline_since=table.now)
    table.members.append(member)
    return member


def _give_up_place(table: Table, member: Member) -> None:
    if table.was_dealt_in(member):
        member.away = Away.LEFT
    else:
        table.members.remove(member)
        _close_ranks(table)


def _promise_seat(table: Table, taker: Member, seat: int) -> None:
    for member in table.members:
        if member.takes_seat == seat:
            member.takes_seat = None
    taker.takes_seat = seat


def _absent_watchers(table: Table) -> list[Member]:
    """One whose seat was handed over is kept, as they may come back for it."""
    return [
        watcher
        for watcher in table.watchers
        if watcher.offline_since and table.now - watcher.offline_since > WATCHER_PATIENCE
        if watcher.former_seat is None
    ]


def _drop_absent_watchers(table: Table) -> None:
    for watcher in _absent_watchers(table):
        table.members.remove(watcher)


def _close_ranks(table: Table) -> None:
    for seat, member in enumerate(table.seats):
        member.seat = seat
