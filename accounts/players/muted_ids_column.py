"""Keeps the column `Player.muted_ids` and the `PersonalMute` rows in step.

The rows are copied to the column, where a table's snapshot reads them with no query of its own.
Release f9700ea knows only the column, and its workers write it during an upgrade. A column that
differs from `muted_ids_as_copied` was written by one of them, and is adopted as rows.

A release that no longer runs beside f9700ea calls `catch_up` in a migration. It can then drop
`muted_ids_as_copied` and all of this module but `_copy`.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import PersonalMute, Player
from accounts.players.locks import lock_players


@contextmanager
def kept_in_step(players: Collection[Player]) -> Iterator[None]:
    """For a block that changes these players' mutes. They must be locked, and read since."""
    for player in players:
        if player.muted_ids != player.muted_ids_as_copied:
            _adopt(player)
    yield
    for player in players:
        _copy(player)


def catch_up(player: Player | None = None) -> None:
    """Adopt what released workers have done to one player's mutes, or to everyone's."""
    behind = players_to_adopt()
    for player_id in behind.filter(pk=player.pk) if player else behind:
        with transaction.atomic(), kept_in_step(lock_players(player_id).values()):
            pass
    if player is None:  # They delete players, and leave the rows.
        everyone = Player.objects.all()
        PersonalMute.objects.exclude(muter__in=everyone, muted__in=everyone).delete()


def players_to_adopt() -> QuerySet[Player, int]:
    """Their ids. The partial index `mutes_to_adopt` holds just these."""
    return Player.objects.exclude(muted_ids=F("muted_ids_as_copied")).values_list("pk", flat=True)


def _adopt(player: Player) -> None:
    existing = set(Player.objects.filter(pk__in=player.muted_ids).values_list("pk", flat=True))
    player.mutes.all().delete()
    PersonalMute.objects.bulk_create(
        PersonalMute(muter=player, muted_id=muted_id)
        for muted_id in dict.fromkeys(player.muted_ids)
        if muted_id in existing - {player.pk}
    )


def _copy(player: Player) -> None:
    muted_ids = list(player.mutes.order_by("pk").values_list("muted", flat=True))
    player.muted_ids = player.muted_ids_as_copied = muted_ids
    player.save(update_fields=["muted_ids", "muted_ids_as_copied"])
