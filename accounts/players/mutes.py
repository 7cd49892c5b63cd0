"""Whose chat a player has chosen not to see."""

from accounts.models import PersonalMute, Player
from accounts.players.locks import lock_players

MOST_MUTED = 200


def muted_by(player: Player) -> list[int]:
    """Oldest first."""
    return list(player.mutes.order_by("pk").values_list("muted", flat=True))


def muters_of(player: Player) -> set[int]:
    return set(PersonalMute.objects.filter(muted=player).values_list("muter", flat=True))


def set_muted(*, player: Player, other_id: int, is_muted: bool) -> None:
    """Both must be locked. One mute too many ends the oldest."""
    if is_muted:
        player.mutes.get_or_create(muted_id=other_id)
    else:
        player.mutes.filter(muted=other_id).delete()
    _trim_and_copy(player)


def merge(guest: Player, account: Player) -> None:
    """The account mutes whom the guest muted, and is muted by whoever muted the guest."""
    both, muters = (guest, account), lock_players(account, *muters_of(guest))
    theirs = guest.mutes.exclude(muted__in=both).order_by("pk")
    against = PersonalMute.objects.filter(muted=guest)
    inherited = [PersonalMute(muter=account, muted_id=mute.muted_id) for mute in theirs] + [
        PersonalMute(muter_id=mute.muter_id, muted=account)
        for mute in against.exclude(muter__in=both)
    ]
    PersonalMute.objects.bulk_create(inherited, ignore_conflicts=True)
    against.delete()
    for muter in muters.values():
        _trim_and_copy(muter)


def _trim_and_copy(player: Player) -> None:
    muted_ids = muted_by(player)
    player.mutes.filter(muted__in=muted_ids[:-MOST_MUTED]).delete()
    player.muted_ids = muted_ids[-MOST_MUTED:]
    player.save(update_fields=["muted_ids"])
