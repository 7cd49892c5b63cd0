"""allauth's settings, and the outside sign-in providers that the operator has configured."""

from typing import Any
from urllib.parse import urlsplit

from config.settings import environment

# The least that each provider can be asked for: who the person is, with no profile.
IDENTITY_SCOPES = {"google": "openid", "discord": "identify", "openid_connect": "openid"}
LONGEST_PROVIDER_ID = 200  # The width of allauth's column.


def allauth_settings(*, sends_email: bool, is_https: bool) -> dict[str, Any]:
    return {
        "ACCOUNT_ADAPTER": "accounts.auth.adapter.AccountAdapter",
        "ACCOUNT_FORMS": {
            "login": "accounts.auth.forms.SignInForm",
            "signup": "accounts.auth.forms.SignupForm",
            "reset_password": "accounts.auth.forms.ResetPasswordForm",
        },
        "ACCOUNT_LOGIN_METHODS": {"username", "email"} if sends_email else {"username"},
        "ACCOUNT_SIGNUP_FIELDS": ["username*", "email", "password1*"],
        "ACCOUNT_USERNAME_VALIDATORS": "accounts.text.usernames.VALIDATORS",
        "ACCOUNT_SESSION_REMEMBER": True,
        "ACCOUNT_DEFAULT_HTTP_PROTOCOL": "https" if is_https else "http",
        # Anyone may claim any email address, and it belongs to the account that confirms it.
        "ACCOUNT_PREVENT_ENUMERATION": "strict",
        "ACCOUNT_EMAIL_VERIFICATION": "optional" if sends_email else "none",
        "ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS": False,
        # Higher by address than allauth's own, since a whole class may share one.
        "ACCOUNT_RATE_LIMITS": {
            "signup": "60/m/ip",
            "login": "120/m/ip",
            "wrong_passwords_by_address": "30/m/ip",
            "wrong_passwords_by_login": "5/300s/key",
            "login_failed": "30/m/ip,5/300s/key",  # Wrong two-factor codes.
            "confirm_email": "3/10m/key",  # More than one, so that a false claim leaves some.
        },
        "MFA_ADAPTER": "accounts.auth.adapter.TwoFactorAdapter",
        "MFA_FORMS": {
            "activate_totp": "accounts.auth.forms.TwoFactorSetUpForm",
            "authenticate": "accounts.auth.forms.TwoFactorSignInForm",
            "reauthenticate": "accounts.auth.forms.TwoFactorConfirmForm",
        },
        "MFA_TOTP_TOLERANCE": 1,  # A code may run out while its owner switches apps.
        "MFA_ALLOW_UNVERIFIED_EMAIL": True,  # Such an address gives no claim to the account.
        "SOCIALACCOUNT_ADAPTER": "accounts.auth.providers.ProviderAdapter",
        "SOCIALACCOUNT_FORMS": {
            "signup": "accounts.auth.forms.ProviderSignupForm",
            "disconnect": "accounts.auth.forms.DisconnectForm",
        },
        "SOCIALACCOUNT_AUTO_SIGNUP": False,  # Players choose a username.
    }


def providers(*, asks_for_email: bool) -> dict[str, Any]:
    configured: dict[str, Any] = {}
    for provider in ("google", "discord"):
        if app := _credentials(provider.upper()):
            configured[provider] = {"APPS": [app], "OAUTH_PKCE_ENABLED": provider == "google"}
    issuer = environment.url("BSPOKER_OIDC_URL", ("https", "http"), "https://id.example.org")
    app = _credentials("OIDC")
    if bool(issuer) != bool(app):
        missing = "BSPOKER_OIDC_CLIENT_ID" if issuer else "BSPOKER_OIDC_URL"
        raise environment.wrong(missing, "OpenID Connect needs a URL, a client id and a secret.")
    if app:
        name = environment.text("BSPOKER_OIDC_NAME") or "OpenID Connect"
        address = {"server_url": issuer.rstrip("/")}
        details = {"provider_id": _issuer_id(issuer), "name": name, "settings": address}
        configured["openid_connect"] = {"APPS": [app | details], "OAUTH_PKCE_ENABLED": True}
    for provider, options in configured.items():
        options["SCOPE"] = [IDENTITY_SCOPES[provider], *(["email"] if asks_for_email else [])]
    return configured


def _issuer_id(url: str) -> str:
    """Stored with each `sub`, which means nothing at another issuer. Spellings of a URL agree."""
    parts = urlsplit(url)
    port = "" if parts.port in (None, environment.DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    path = parts.path.rstrip("/").removesuffix("/.well-known/openid-configuration")
    issuer_id = f"oidc:{parts.hostname}{port}{path}?{parts.query}".removesuffix("?")
    if len(issuer_id) > LONGEST_PROVIDER_ID:
        raise environment.wrong("BSPOKER_OIDC_URL", f"Keep it to {LONGEST_PROVIDER_ID} characters.")
    return issuer_id


def _credentials(provider: str) -> dict[str, Any] | None:
    names = {"client_id": f"BSPOKER_{provider}_CLIENT_ID", "secret": f"BSPOKER_{provider}_SECRET"}
    values = {key: environment.text(name) for key, name in names.items()}
    if not any(values.values()):
        return None
    for key, name in names.items():
        if not values[key]:
            raise environment.wrong(name, "Set the client id and the secret, or neither.")
    return values
