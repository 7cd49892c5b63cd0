"""A table as its members are shown it. What is not listed here is not sent."""

from datetime import datetime
from typing import Any

from accounts.text.look_alikes import table_labels
from game.reveals import reveal_view
from game.rules import Hand, legal_raises, may_call, notate
from game.stored_state import dump_bids, dump_rules
from rooms.models import ChatLine, Member, Phase
from rooms.table.deadlines import Event, play_deadline
from rooms.table.table import Table

Json = dict[str, Any]


def public_view(table: Table) -> Json:
    """The part of a state frame that everyone gets. It holds no unrevealed card."""
    room, state, host = table.room, table.state, table.host
    outcome = state.outcome if state and room.phase == Phase.FINISHED else None
    labels = _labels(table)
    return {
        "type": "state",
        "version": room.version,
        "code": room.code,
        "mode": room.mode,
        "phase": room.phase,
        "rules": dump_rules(room.rules)
        | {"turn_seconds": table.turn_seconds, "show_odds": table.shows_odds},
        "max_seats": room.rules.most_players,
        "against_bots": table.is_against_bots,
        "game": room.game_id,
        "round": state.round if state else 0,
        "turn": room.turn,
        "to_move": state.to_move if state else None,
        "host": host.seat if host else None,
        "deadline": _shown_deadline(table),
        "seats": [
            _member(member, labels) | _seat(table, seat, member, outcome.places if outcome else ())
            for seat, member in enumerate(table.seats)
        ],
        "watchers": [_member(m, labels) | {"takes_seat": m.takes_seat} for m in table.watchers],
        "bids": dump_bids(state.bids) if state else [],
        "reveal": reveal_view(state.reveal) if state and state.reveal else None,
        "loser": outcome.loser if outcome else None,
    }


def own_view(table: Table, member: Member) -> Json:
    """The `you` of a state frame: for this member's eyes only."""
    state, seat = table.state, member.seat
    raises = legal_raises(state, seat) if state and seat is not None else ()
    return {
        "id": member.pk,
        "player": member.player_id,
        "seat": seat,
        "hand": notate(own_hand(table, member)),
        "can_call": state is not None and seat is not None and may_call(state, seat),
        "lowest_raise": str(raises[0]) if raises else None,
        "former_seat": member.former_seat,
        "muted": member.player.muted_ids if member.player else [],
    }


def own_hand(table: Table, member: Member) -> Hand:
    hands = table.state.hands if table.state else ()
    # Someone who sat down after the game ended has no hand in it.
    return hands[member.seat] if member.seat is not None and member.seat < len(hands) else ()


def line_view(line: ChatLine) -> Json:
    return {
        "id": line.number,
        "player": line.player_id,
        "name": line.name,
        "text": line.text,
        "at": milliseconds(line.said_at),
    }


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def _member(member: Member, labels: dict[Member, str]) -> Json:
    return {
        "id": member.pk,
        "player": member.player_id,
        "name": member.name,
        "label": labels[member],
        "kind": member.kind,
        "connected": member.is_connected,
    }


def _seat(table: Table, seat: int, member: Member, places: tuple[int, ...]) -> Json:
    counts = table.state.card_counts if table.state else ()
    return {
        "level": member.bot_level or None,
        "face": member.bot_face,
        "cards": counts[seat] if seat < len(counts) else 0,
        "out": table.state is not None and seat in table.state.out,
        "away": member.away or None,
        "ready": member.is_ready,
        "place": places[seat] if seat < len(places) else None,
        "wins": member.wins,
        "losses": member.losses,
    }


def _labels(table: Table) -> dict[Member, str]:
    shown = sorted(table.seats + table.watchers, key=lambda member: member.pk)
    return table_labels({member: (member.name, member.kind) for member in shown})


def _shown_deadline(table: Table) -> int | None:
    deadline = play_deadline(table) if table.is_attended else None
    if deadline and deadline.event in (Event.TURN_RUNS_OUT, Event.REVEAL_ENDS):
        return milliseconds(deadline.at)
    return None
