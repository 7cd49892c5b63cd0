"""Whose chat a player has chosen not to see."""

from accounts.models import PersonalMute, Player
from accounts.players import muted_ids_column
from accounts.players.locks import lock_players

MOST_MUTED = 200


def muted_by(player: Player) -> list[int]:
    """Oldest first."""
    muted_ids_column.catch_up(player)
    return list(player.mutes.order_by("pk").values_list("muted", flat=True))


def muters_of(player: Player) -> set[int]:
    """The ids of everyone who may have muted this player."""
    known = PersonalMute.objects.filter(muted=player).values_list("muter", flat=True)
    return {*known, *muted_ids_column.players_to_adopt()}


def set_muted(*, player: Player, other_id: int, is_muted: bool) -> None:
    """Both must be locked. One mute too many ends the oldest."""
    with muted_ids_column.kept_in_step([player]):
        if is_muted:
            player.mutes.get_or_create(muted_id=other_id)
            _drop_oldest(player)
        else:
            player.mutes.filter(muted=other_id).delete()


def merge(guest: Player, account: Player) -> None:
    """The account mutes whom the guest muted, and is muted by whoever muted the guest."""
    both = (guest, account)
    with muted_ids_column.kept_in_step(lock_players(*both, *muters_of(guest)).values()):
        theirs = guest.mutes.exclude(muted__in=both).order_by("pk")
        against = PersonalMute.objects.filter(muted=guest)
        inherited = [PersonalMute(muter=account, muted_id=mute.muted_id) for mute in theirs] + [
            PersonalMute(muter_id=mute.muter_id, muted=account)
            for mute in against.exclude(muter__in=both)
        ]
        PersonalMute.objects.bulk_create(inherited, ignore_conflicts=True)
        against.delete()
        _drop_oldest(account)


def _drop_oldest(player: Player) -> None:
    if excess := list(player.mutes.order_by("-pk").values_list("pk", flat=True)[MOST_MUTED:]):
        player.mutes.filter(pk__in=excess).delete()
