from typing import Any

from allauth.account import forms as account_forms
from allauth.socialaccount import forms as provider_forms
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class NameForm(forms.Form):
    """Only carries the text: `clean_name` judges it, on the same terms for pages and programs."""

    name = forms.CharField(label=_("Your name"), required=False, strip=False)


class EmailOnlyIfSent(forms.Form):
    """allauth's sign-up through a provider fails unless its settings list an email field."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_EMAIL:
            del self.fields["email"]


class SignupForm(EmailOnlyIfSent, account_forms.SignupForm):  # type: ignore[misc]
    pass


class ProviderSignupForm(EmailOnlyIfSent, provider_forms.SignupForm):  # type: ignore[misc]
    pass
