"""Signing in through Google, Discord or OpenID Connect."""

from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.contrib.auth.models import User
from django.http import HttpRequest


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Keeps only the provider's id for a person, and the email address that they agree to give."""

    def populate_user(
        self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]
    ) -> User:
        # The only hook that runs before allauth stores the profile of someone who returns.
        sociallogin.account.extra_data = {}
        user: User = super().populate_user(request, sociallogin, {"email": data.get("email")})
        return user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        # This token can hold a profile too, and would be stored in the session.
        sociallogin.state.pop("id_token", None)
        # The first release stored real names.
        User.objects.filter(pk=sociallogin.user.pk).update(first_name="", last_name="")

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        given = form.cleaned_data.get("email")
        sociallogin.email_addresses = [
            address for address in sociallogin.email_addresses if address.email == given
        ]
        user: User = super().save_user(request, sociallogin, form)
        return user
