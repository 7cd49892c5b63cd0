"""The name form, and this site's changes to allauth's forms."""

from typing import Any

from allauth.account import forms as account_forms
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.base.forms import AuthenticateForm, ReauthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.socialaccount import forms as provider_forms
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.mail import get_connection
from django.db import IntegrityError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.auth import reset_links
from accounts.auth.adapter import log_mail_failure
from accounts.auth.identity import session_guest
from accounts.auth.providers import usable
from accounts.lib.refusals import Refusal
from accounts.text import usernames
from accounts.text.digits import in_western_digits

NO_ADDRESSES = _("This site keeps no email addresses. Use your username.")
UNCONFIRMED = _("An email address works here once it is confirmed. Until then, use your username.")


class NameForm(forms.Form):
    """Only carries the text: `clean_name` judges it, on the same terms for pages and programs."""

    name = forms.CharField(label=_("Your name"), required=False, strip=False)


class SignInForm(account_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        login = self.fields["login"]
        login.label = _("Username or email") if settings.SENDS_EMAIL else _("Username")
        login.widget.attrs.update(autocomplete="username", autocapitalize="none")

    def clean_login(self) -> str:
        return usernames.as_stored(super().clean_login())

    def clean(self) -> Any:
        try:
            return super().clean()
        except forms.ValidationError:
            if "@" in self.cleaned_data["login"]:
                self.add_error("login", UNCONFIRMED if settings.SENDS_EMAIL else NO_ADDRESSES)
            raise


class SignUpBase(account_forms.BaseSignupForm):  # type: ignore[misc]
    """What signing up with a password and through a provider share."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # allauth's sign-up through a provider fails unless its settings list an email field.
        if not settings.SENDS_EMAIL:
            del self.fields["email"]
        if session_guest(context.request) is None:
            self.fields["username"].help_text = _(
                "Other players see it as your name, until you choose another. "
                "If it is an email address, they see a made-up name instead."
            )

    def clean_username(self) -> Any:
        self.cleaned_data["username"] = usernames.as_stored(self.cleaned_data["username"])
        return super().clean_username()

    def try_save(self, request: HttpRequest) -> Any:
        try:
            return super().try_save(request)
        except IntegrityError:
            if not User.objects.filter(username=self.cleaned_data["username"]).exists():
                raise
            message = _("That username has just been taken. Go back and choose another.")
            raise Refusal("username_taken", str(message), 409) from None


class SignupForm(SignUpBase, account_forms.SignupForm):  # type: ignore[misc]
    pass


class ProviderSignupForm(SignUpBase, provider_forms.SignupForm):  # type: ignore[misc]
    pass


class DisconnectForm(provider_forms.DisconnectForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choice = self.fields["account"]
        self.accounts = choice.queryset = usable(choice.queryset)


class ResetPasswordForm(account_forms.ResetPasswordForm):  # type: ignore[misc]
    """Does the same for every address, so neither its answer nor its time shows which are known."""

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def save(self, request: HttpRequest, **kwargs: Any) -> None:
        try:
            with get_connection():  # Only to tell the person if the mail server is down.
                pass
        except OSError as error:  # SMTP's errors are among these.
            log_mail_failure(error)
            messages.error(request, _("The email could not be sent. Please try again later."))
            raise ImmediateHttpResponse(redirect("account_reset_password")) from None
        reset_links.send_later(self.cleaned_data["email"])


class CodeInAnyDigits(forms.Form):
    """Leaves only a code's letters and digits, as a paste may bring unseen marks along."""

    def clean_code(self) -> Any:
        code = in_western_digits(self.cleaned_data["code"])
        self.cleaned_data["code"] = "".join(filter(str.isalnum, code))
        return super().clean_code()  # type: ignore[misc]


class TwoFactorSignInForm(CodeInAnyDigits, AuthenticateForm):  # type: ignore[misc]
    pass


class TwoFactorConfirmForm(CodeInAnyDigits, ReauthenticateForm):  # type: ignore[misc]
    pass


class TwoFactorSetUpForm(CodeInAnyDigits, ActivateTOTPForm):  # type: ignore[misc]
    """Keeps its key through a reload, as a phone may drop the page while the app is open."""

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data=data or {}, **kwargs)  # Only an unbound form is given a new key.
        self.is_bound = data is not None
