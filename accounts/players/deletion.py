"""Deleting a player, with their name and their words."""

from collections.abc import Sequence

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from accounts import hooks
from accounts.models import Player, Sanction
from accounts.players import moderation_log
from accounts.players.locks import lock_with_programs
from accounts.text.names import friendly_name


@transaction.atomic
def delete_player(player: Player) -> None:
    for locked in reversed(lock_with_programs(player)):  # Their programs go first.
        _delete(locked)


@transaction.atomic
def delete_own_data(players: Sequence[Player]) -> Player | None:
    """Deleting is no way out of a sanction: a new guest, who is returned, takes those in force."""
    locked = lock_with_programs(*players)
    sanctions = list(Sanction.objects.in_force().filter(player__in=players))
    for player in reversed(locked):
        _delete(player)
    if not sanctions:
        return None
    heir = Player.objects.create(name=friendly_name())
    for sanction in sanctions:
        sanction.player = heir
        sanction.reason = _("Given before you deleted your data")  # The reason might name them.
    Sanction.objects.bulk_create(sanctions)
    return heir


def _delete(player: Player) -> None:
    for holder in hooks.holders:
        holder.erase(player)
    moderation_log.anonymise(player)
    if player.user:
        player.user.delete()
        for model in (User, EmailAddress):
            _forget_admin_history(model)
    player.delete()


def _forget_admin_history(model: type[Model]) -> None:
    """Django's own log quotes the username or address of each row that was edited in the admin."""
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    edited = set(entries.values_list("object_id", flat=True))
    remaining = model._default_manager.filter(pk__in=edited).values_list("pk", flat=True)
    entries.filter(object_id__in=edited - set(map(str, remaining))).delete()
