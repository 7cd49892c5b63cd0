"""Renaming a player, and telling their tables and sockets of any change to them."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from accounts import hooks
from accounts.models import Player
from accounts.players.locks import locked_player
from accounts.players.restrictions import check_may_rename
from accounts.text.names import clean_name


@transaction.atomic
def announce_change(player: Player) -> None:
    """Have this player's tables show them afresh, and their sockets check who they are."""
    Player.objects.filter(pk=player.pk).update(revision=F("revision") + 1)
    for holder in hooks.holders:
        holder.changed(player)


def rename(*, player: Player, name: str) -> None:
    if name.strip() == player.name:
        return
    is_staff = User.objects.filter(player=player, is_staff=True).exists()
    name = clean_name(name, is_staff=is_staff)
    with locked_player(player):
        check_may_rename(player)
        set_name(player=player, name=name)


def set_name(*, player: Player, name: str) -> None:
    """The player must be locked."""
    player.name = name
    player.save(update_fields=["name"])
    for holder in hooks.holders:
        holder.renamed(player)
    announce_change(player)
