"""Settings for the outside sign-in providers that the operator has configured."""

from typing import Any

from config.settings import environment

# The least that each provider can be asked for: who the person is, with no profile.
IDENTITY_SCOPES = {"google": "openid", "discord": "identify", "openid_connect": "openid"}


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
        details = {"provider_id": "sso", "name": name, "settings": {"server_url": issuer}}
        configured["openid_connect"] = {"APPS": [app | details], "OAUTH_PKCE_ENABLED": True}
    for provider, options in configured.items():
        options["SCOPE"] = [IDENTITY_SCOPES[provider], *(["email"] if asks_for_email else [])]
    return configured


def _credentials(provider: str) -> dict[str, Any] | None:
    names = {"client_id": f"BSPOKER_{provider}_CLIENT_ID", "secret": f"BSPOKER_{provider}_SECRET"}
    values = {key: environment.text(name) for key, name in names.items()}
    if not any(values.values()):
        return None
    for key, name in names.items():
        if not values[key]:
            raise environment.wrong(name, "Set the client id and the secret, or neither.")
    return values
