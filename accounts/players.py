"""Creating, renaming, merging and deleting players."""

from django.db import transaction
from django.db.models import F

from accounts import hooks
from accounts.models import Player
from accounts.names import clean_name
from accounts.standing import check_may_rename


def announce_change(player: Player) -> None:
    """Have every table and socket of this player look at them afresh."""
    with transaction.atomic():
        Player.objects.filter(pk=player.pk).update(revision=F("revision") + 1)
        for holder in hooks.holders:
            holder.changed(player)


def rename(*, player: Player, name: str) -> None:
    if name.strip() == player.name:
        return
    check_may_rename(player)
    set_name(player=player, name=clean_name(name, is_staff=_is_staff(player)))


@transaction.atomic
def set_name(*, player: Player, name: str) -> None:
    player.name = name
    player.save(update_fields=["name"])
    announce_change(player)


@transaction.atomic
def merge(*, guest: Player, account: Player) -> bool:
    """Make the guest's games, seats and sanctions the account's. False means: not yet."""
    both = Player.objects.filter(pk__in=(guest.pk, account.pk)).order_by("pk")
    if len(both.select_for_update(no_key=True)) < 2:
        return True  # Another request of the same browser has just done it.
    if any(holder.blocks_merge(guest, account) for holder in hooks.holders):
        return False
    for holder in hooks.holders:
        holder.merge(guest, account)
    guest.sanctions.update(player=account)
    account.muted_ids = sorted({*account.muted_ids, *guest.muted_ids})
    account.save(update_fields=["muted_ids"])
    guest.delete()
    announce_change(account)
    return True


@transaction.atomic
def delete_player(player: Player) -> None:
    for holder in hooks.holders:
        holder.erase(player)
    if player.user:
        player.user.delete()
    player.delete()


def _is_staff(player: Player) -> bool:
    return player.user is not None and player.user.is_staff
