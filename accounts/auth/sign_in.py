"""Where allauth meets players: what signing up, logging in and logging out do to them."""

from collections.abc import Collection
from typing import Any

from allauth.account import signals
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_out
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.auth import guesses
from accounts.auth.identity import current_player, forget_player, player_of, session_guest
from accounts.models import Player
from accounts.players.merging import merge
from accounts.players.players import announce_change


@receiver(signals.user_signed_up)
def _keep_guest(request: HttpRequest, user: User, **signal_arguments: Any) -> None:
    """The guest becomes the account's player, and so keeps their name, games and seats."""
    if guest := session_guest(request):
        # One statement, which does nothing if the guest was deleted or signed up meanwhile.
        Player.objects.filter(pk=guest.pk, user=None).update(user=user)


@receiver(signals.user_logged_in)
def _bring_guest_along(request: HttpRequest, user: User, **signal_arguments: Any) -> None:
    had_name = Player.objects.filter(user=user).exists()
    forget_player(request)
    player = current_player(request)  # This merges the browser's guest in, if it can.
    if player is None:
        return
    announce_change(player)
    if not had_name:
        message = _("Other players see you as %(name)s. You can change that on the home page.")
        messages.info(request, message % {"name": player.name})
    if player.user_id is None:
        message = _(
            "This account has its own seat in a game that you are in. You play on as %(name)s "
            "until that game ends, and then the two become one."
        )
        messages.info(request, message % {"name": player.name})


@receiver(user_logged_out)
def _finish_merge(request: HttpRequest, user: User | None, **signal_arguments: Any) -> None:
    """Only this session knows of a merge that waits, and it is about to end."""
    if user and (guest := session_guest(request)):
        merge(guest=guest, account=player_of(user), may_wait=False)
        forget_player(request)


@receiver(user_logged_out)
def _close_sockets(request: HttpRequest, **signal_arguments: Any) -> None:
    player = current_player(request)
    request.session.flush()  # Django does this next, but the sockets may look sooner.
    forget_player(request)
    if player:
        announce_change(player)


@receiver(post_save, sender=User)
def _follow_change_of_user(
    instance: User, created: bool, update_fields: Collection[str] | None, **signal_arguments: Any
) -> None:
    """A new password or a deactivation takes effect at once, wherever it was done."""
    if not created and update_fields != {"last_login"}:
        guesses.forget(instance)
        for player in Player.objects.filter(Q(user=instance) | Q(owner__user=instance)):
            announce_change(player)
