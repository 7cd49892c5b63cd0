"""Where allauth meets players: what signing up, logging in and logging out do to them."""

import logging
from collections.abc import Collection
from typing import Any

from allauth.account import signals
from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_out
from django.core.exceptions import ValidationError
from django.db.models.signals import post_save
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.auth.identity import client_address, current_player, forget_player, session_guest
from accounts.models import Player, SiteSettings
from accounts.players.players import announce_change
from accounts.players.standing import check_address
from accounts.text.word_filter import has_blocked_word

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        check_address(client_address(request))
        return SiteSettings.load().sign_up

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if has_blocked_word(username):
            raise ValidationError(_("That name has a word that is not allowed here."))
        return str(super().clean_username(username, shallow))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's own includes the Host header, whose port a guesser could keep changing.
        return credentials.get("username", "").lower()

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:  # SMTP's errors are among these.
            logger.error("Could not send mail; check EMAIL_URL: %s", type(error).__name__)
            messages.error(self.request, _("The email could not be sent. Please try again later."))


def connect_receivers() -> None:
    signals.user_signed_up.connect(_keep_guest)
    signals.user_logged_in.connect(_bring_guest_along)
    user_logged_out.connect(_close_sockets)
    post_save.connect(_recheck_sockets, sender=User)


def _keep_guest(request: HttpRequest, user: User, **signal_arguments: Any) -> None:
    """The guest becomes the account's player, and so keeps their name, games and seats."""
    if guest := session_guest(request):
        guest.user = user
        guest.save(update_fields=["user"])


def _bring_guest_along(request: HttpRequest, user: User, **signal_arguments: Any) -> None:
    forget_player(request)
    player = current_player(request)  # This merges the browser's guest in, if it can.
    if player is None:
        return
    announce_change(player)
    if player.user_id is None:
        message = _(
            "This account has its own seat in a game that you are in. You play on as %(name)s "
            "until that game ends, and then the two become one."
        )
        messages.info(request, message % {"name": player.name})


def _close_sockets(request: HttpRequest, **signal_arguments: Any) -> None:
    player = current_player(request)
    request.session.flush()  # Django does this next, but the sockets may look sooner.
    forget_player(request)
    if player:
        announce_change(player)


def _recheck_sockets(
    instance: User, update_fields: Collection[str] | None, **signal_arguments: Any
) -> None:
    """A new password or a deactivation ends other sessions, wherever it was done."""
    if update_fields != {"last_login"}:
        for player in Player.objects.filter(user=instance):
            announce_change(player)
