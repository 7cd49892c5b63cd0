"""Writing and reading a site's data in bulk. This runs in `bspoker shell`, beside the workers."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.auth.identity import GUEST_KEY
from accounts.models import Player
from accounts.text.names import friendly_name
from game.models import Game, Participant, PlayedMove, PlayedRound
from game.rules import STANDARD_RULES
from rooms.core.models import Member, Room
from rooms.meeting.models import Listing
from rooms.standing.models import Regular, StandingTable


@transaction.atomic
def lobbies(
    count: int, people: int, bots: Sequence[str], rules: dict[str, Any]
) -> list[tuple[str, list[str]]]:
    """Rooms of guests. Returns each one's code, and its players' cookies."""
    now, house_rules = timezone.now(), STANDARD_RULES.changed(rules)
    guests = Player.objects.bulk_create(
        Player(name=friendly_name(), address="127.0.0.1") for _ in range(count * people)
    )
    sessions = Session.objects.bulk_create(
        Session(
            session_key=get_random_string(32),
            session_data=SessionStore().encode({GUEST_KEY: [guest.pk, 0]}),
            expire_date=now + timedelta(days=1),
        )
        for guest in guests
    )
    due_at = now + timedelta(hours=2)
    rooms = [Room.new(owner=host, host=host, due_at=due_at) for host in guests[::people]]
    for room in rooms:
        room.rules = house_rules
    Room.objects.bulk_create(rooms)
    Member.objects.bulk_create(
        Member(room=rooms[n // people], player=guest, seat=n % people, offline_since=now)
        for n, guest in enumerate(guests)
    )
    Member.objects.bulk_create(
        Member(room=room, bot_level=level, bot_face=n, seat=people + n)
        for room in rooms
        for n, level in enumerate(bots)
    )
    _analyse()
    cookies = [f"{settings.SESSION_COOKIE_NAME}={session.session_key}" for session in sessions]
    return [(room.code, cookies[n * people :][:people]) for n, room in enumerate(rooms)]


@transaction.atomic
def copy_a_finished_game(copies: int) -> None:
    """With its seats, its rounds and its moves, so that all their tables and indexes grow."""
    original = Game.objects.exclude(finished_at=None).earliest("started_at")
    Game.objects.bulk_create(
        Game(id=f"copy{get_random_string(8)}", rules=original.rules) for _ in range(copies)
    )
    with connection.cursor() as cursor:
        for model in (Participant, PlayedRound, PlayedMove):
            table = model._meta.db_table
            kept = [f'"{f.column}"' for f in model._meta.fields if f.name not in ("id", "game")]
            cursor.execute(
                f"INSERT INTO {table} (game_id, {', '.join(kept)}) "
                f"SELECT copy.id, {', '.join(f'part.{column}' for column in kept)} "
                f"FROM game_game copy, {table} part "
                "WHERE part.game_id = %s AND copy.id LIKE 'copy%%' AND copy.finished_at IS NULL",
                [original.pk],
            )
    Game.objects.filter(pk__startswith="copy").update(finished_at=original.finished_at)
    _analyse()


def list_rooms(codes: list[str]) -> None:
    Room.objects.filter(pk__in=codes).update(name="A listed table")
    Listing.objects.bulk_create(Listing(room_id=code) for code in codes)


def keep_rooms(codes: list[str]) -> None:
    """Makes them standing tables, to which their seats belong."""
    now = timezone.now()
    Room.objects.filter(pk__in=codes).update(kind="standing", name="A standing table")
    StandingTable.objects.bulk_create(StandingTable(room_id=code) for code in codes)
    seats = Member.objects.filter(room__in=codes).values_list("room", "player")
    Regular.objects.bulk_create(
        Regular(room_id=code, player_id=player_id, seated_at=now) for code, player_id in seats
    )
    _analyse()


def stored_moves() -> list[tuple[str, int, str]]:
    moves = PlayedMove.objects.exclude(game__pk__startswith="copy").order_by()
    return list(moves.values_list("game_id", "turn", "move"))


def _analyse() -> None:
    """PostgreSQL would do this within a minute on a live site."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
