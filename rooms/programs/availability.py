"""Programs that are available for play, and hosts seating them.

Each such program is a topic, whose version is the player's revision. So its socket learns of a new
seat just as it learns of a ban or a revoked token, on whichever worker it is.
"""

import sys
from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.refusals import Refusal
from accounts.models import Player, Sanction
from accounts.players.locks import lock_players, locked_player
from accounts.players.restrictions import longest_in_force
from rooms.core.models import GONE, Member, Phase
from rooms.core.protocol.snapshots import Private, Snapshot
from rooms.core.store.broadcast import publish_on_commit
from rooms.core.store.changes import locked_table
from rooms.core.table import seating
from rooms.programs.frames import Invitations
from rooms.programs.models import AvailableProgram

MOST_LISTED = 50
MOST_SOCKETS = 3
# A table counts towards a program's limit only while it is in use, so idle ones cannot fill it.
MOST_BUSY_TABLES = 8
IDLE_AFTER = timedelta(minutes=10)
# The latest, idle ones included. It is below the limit on a player's sockets.
MOST_INVITATIONS = 16
# The sockets of a worker that has been silent for this long no longer count.
SILENCE = timedelta(seconds=5)

TOPIC_PREFIX = "program-"
_VERSION_ONCE_DELETED = sys.maxsize


def topic_of(program_id: int) -> str:
    return f"{TOPIC_PREFIX}{program_id}"


def program_of(topic: str) -> int:
    return int(topic.removeprefix(TOPIC_PREFIX))


def make_available(*, program: Player, socket_id: UUID, worker_id: UUID) -> Snapshot:
    if program.owner_id is None:
        message = _("Only a program account can offer itself. Make one on your account page.")
        raise Refusal("not_a_program_account", message, 403)
    with locked_player(program):
        if _live_sockets().filter(player=program).count() >= MOST_SOCKETS:
            message = _("This program is already connected as many times as it can be.")
            raise Refusal("too_many_sockets", message, 429)
        AvailableProgram.objects.create(pk=socket_id, player=program, worker_id=worker_id)
        return current_snapshot(program.pk)


def withdraw(socket_id: UUID) -> None:
    AvailableProgram.objects.filter(pk=socket_id).delete()


def available_programs() -> QuerySet[Player]:
    """Those that a host can seat now."""
    since = timezone.now() - IDLE_AFTER
    in_use = _invited_seats().filter(room__active_at__gt=since).values("player")
    busy = in_use.annotate(tables=Count("pk")).filter(tables__gte=MOST_BUSY_TABLES).values("player")
    return Player.objects.filter(pk__in=_live_sockets().values("player")).exclude(pk__in=busy)


@transaction.atomic
def seat_program(*, room_id: str, host: Player, program_id: int) -> Member:
    """One that is seated already stays as it is."""
    program = lock_players(program_id).get(program_id)
    with locked_table(room_id) as table:
        table.check_host(asker := table.member_of(host))
        table.check_phase(Phase.LOBBY)
        if (member := table.find(program_id)) and member.seat is not None:
            return member
        if program is None or not _is_available(program):
            raise Refusal("not_offered", _("That program is not available any more."), 409)
        if not table.free_seats:
            raise seating.table_full()
        table.keep_settings_for(asker)
        member = seating.seat_player(table, program)
        member.is_invited = True
    Player.objects.filter(pk=program_id).update(revision=F("revision") + 1)
    publish_on_commit(current_snapshot(program_id))
    return member


def stored_versions(topics: Collection[str]) -> dict[str, int]:
    ids = list(map(program_of, topics))
    revisions = dict(Player.objects.filter(pk__in=ids).values_list("pk", "revision"))
    return {topic_of(pk): revisions.get(pk, _VERSION_ONCE_DELETED) for pk in ids}


def current_snapshot(program_id: int) -> Snapshot:
    topic = topic_of(program_id)
    version = stored_versions([topic])[topic]  # First, so that the seats are no older than it.
    seats = _invited_seats().filter(player=program_id).order_by("-room__active_at")
    frame = Invitations(list(seats.values_list("room__code", flat=True)[:MOST_INVITATIONS]))
    private = {program_id: Private(msgspec.json.encode(frame), revision=version)}
    return Snapshot(topic, version, due_at=None, public=b"", private=private)


def _is_available(program: Player) -> bool:
    """A socket takes a second to close after a ban or a revocation."""
    may_play = program.tokens.exists() and not longest_in_force(program, Sanction.Kind.BAN)
    return may_play and available_programs().filter(pk=program.pk).exists()


def _live_sockets() -> QuerySet[AvailableProgram]:
    return AvailableProgram.objects.filter(worker__beat_at__gt=timezone.now() - SILENCE)


def _invited_seats() -> QuerySet[Member]:
    """Of the programs that are available."""
    members = Member.objects.filter(player__in=AvailableProgram.objects.values("player"))
    return members.filter(is_invited=True).exclude(away__in=GONE).exclude(room__phase=Phase.CLOSED)
