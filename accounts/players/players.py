"""Renaming, merging, carrying and deleting players."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts import hooks
from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players.standing import check_may_rename
from accounts.text.names import clean_name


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
    _keep_muted(guest, account)
    guest.delete()
    announce_change(account)
    return True


@transaction.atomic
def carry(*, guest: Player, present: Player | None) -> None:
    """Move a guest to a browser that may already be another. Only that browser keeps them.

    Otherwise someone could send their link to a stranger, and then look at the stranger's cards.
    """
    Player.objects.filter(pk=guest.pk).update(times_carried=F("times_carried") + 1)
    guest.tokens.all().delete()
    announce_change(guest)
    guest.refresh_from_db()
    if present and present != guest and not merge(guest=present, account=guest):
        message = _("This browser has its own seat in that game, and nobody may hold two.")
        raise Refusal("already_seated", message, 409)


@transaction.atomic
def delete_player(player: Player) -> None:
    # A player is always locked before their rooms, so that two changes cannot deadlock.
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    for holder in hooks.holders:
        holder.erase(player)
    if player.user:
        player.user.delete()
    player.delete()


def _keep_muted(guest: Player, account: Player) -> None:
    """Whoever muted the guest has muted the account."""
    # A text match is all that both databases can do on JSON. It only narrows the search.
    for other in Player.objects.filter(muted_ids__icontains=str(guest.pk)).exclude(pk=account.pk):
        if guest.pk in other.muted_ids:
            other.muted_ids = [account.pk if pk == guest.pk else pk for pk in other.muted_ids]
            other.save(update_fields=["muted_ids"])


def _is_staff(player: Player) -> bool:
    return player.user is not None and player.user.is_staff
