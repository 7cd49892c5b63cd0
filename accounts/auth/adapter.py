"""This site's choices about usernames, passwords and mail, as allauth asks for them."""

import logging
from email.headerregistry import Address
from email.utils import parseaddr
from ssl import SSLError
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import has_verified_email
from allauth.core import ratelimit
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.sites.requests import RequestSite
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.auth import guesses
from accounts.auth.identity import SANCTIONED_KEY, check_newcomer
from accounts.lib.encryption import Unencrypted
from accounts.models import Player, SiteSettings
from accounts.players.restrictions import gravest_in_force
from accounts.text.word_filter import objection_to

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        check_newcomer(request)
        return SiteSettings.load().sign_up

    def logout(self, request: HttpRequest) -> None:
        user_id = request.user.pk
        super().logout(request)  # This ends any merge that waits, so the account is read after it.
        account = Player.objects.filter(user=user_id).first() if user_id else None
        if account and gravest_in_force(account):
            request.session[SANCTIONED_KEY] = account.pk

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if objection := objection_to(username):
            raise ValidationError(objection)
        return str(super().clean_username(username, shallow))

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        """allauth would take an unconfirmed address in place of the username."""
        user: User | None = super().authenticate(request, **credentials)
        login = credentials["username"].lower()
        if user and login != user.username.lower() and not has_verified_email(user, login):
            self.authentication_failed(request, **credentials)
            return None
        return user

    def pre_authenticate(self, request: HttpRequest, **credentials: str) -> None:
        if not guesses.is_allowed(request, credentials["username"]):
            raise self.validation_error("too_many_login_attempts")

    def authentication_failed(self, request: HttpRequest, **credentials: str) -> None:
        guesses.count_wrong(request, credentials["username"])

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def format_email_subject(self, subject: str) -> str:
        return f"{SiteSettings.load().name}: {subject}"

    def get_from_email(self) -> str:
        """Under the site's name, unless the operator's address comes with another."""
        name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
        return str(Address(name or SiteSettings.load().name, addr_spec=address))

    def render_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> Any:
        site = RequestSite(self.request)
        site.name = SiteSettings.load().name
        return super().render_mail(template_prefix, email, context | {"current_site": site})

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """Says itself how it went. allauth's message, which always says "sent", is left empty."""
        email = emailconfirmation.email_address.email
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except OSError as error:  # SMTP's errors are among these.
            log_mail_failure(error)
            ratelimit.clear(request, action="confirm_email", key=email.lower())
            message = _(
                "The email to %(email)s could not be sent. "
                "Try again later, under “Email addresses” on your account page."
            )
            messages.error(request, message % {"email": email})
        else:
            message = _("We have sent a link to %(email)s. Open it to confirm the address.")
            messages.info(request, message % {"email": email})


class TwoFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        return SiteSettings.load().name


def log_mail_failure(error: OSError) -> None:
    # The text of any other error can hold someone's address.
    cause = error if isinstance(error, Unencrypted | SSLError) else type(error).__name__
    logger.error("Could not send mail; check EMAIL_URL: %s", cause)
