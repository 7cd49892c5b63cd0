"""Signing in through Google, Discord or OpenID Connect."""

from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from requests import PreparedRequest, Response, Session
from requests.adapters import HTTPAdapter

from accounts.lib.encryption import check_url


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

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        given = form.cleaned_data.get("email")
        sociallogin.email_addresses = [
            address for address in sociallogin.email_addresses if address.email == given
        ]
        user: User = super().save_user(request, sociallogin, form)
        return user

    def validate_disconnect(self, account: SocialAccount, accounts: QuerySet[Any]) -> None:
        if not (account.user.has_usable_password() or usable(accounts).exclude(pk=account.pk)):
            raise self.validation_error("no_password")

    def get_requests_session(self) -> Session:
        session: Session = super().get_requests_session()
        session.mount("http://", _PrivateOnly())
        return session


def usable(identities: QuerySet[Any]) -> QuerySet[Any]:
    """Without those of a provider or an issuer that the site no longer has."""
    ids = [provider.sub_id for provider in get_adapter().list_providers(None)]
    return identities.filter(provider__in=ids)


class _PrivateOnly(HTTPAdapter):
    """Every unencrypted request passes here, after a redirect too. A proxy may be public."""

    def send(self, request: PreparedRequest, *args: Any, **options: Any) -> Response:
        check_url(str(request.url))
        options["proxies"] = {}
        return super().send(request, *args, **options)
