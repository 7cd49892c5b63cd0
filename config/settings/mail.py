"""Django's settings for sending mail."""

from typing import Any
from urllib.parse import urlsplit

from environ import Env

from config.settings.environment import SiteUrl, text, url

# The URL's query can set these too.
ALWAYS_TLS = ("EMAIL_USE_TLS", "EMAIL_USE_SSL")


def django_settings(site: SiteUrl | None) -> dict[str, Any]:
    sender = text("BSPOKER_EMAIL_FROM") or f"noreply@{site.host if site else 'localhost'}"
    return server() | {"EMAIL_TIMEOUT": 10, "DEFAULT_FROM_EMAIL": sender}


def server() -> dict[str, Any]:
    example = "smtp+tls://user:password@mail.example.org:587"
    value = url("EMAIL_URL", ("smtp", "smtps", "smtp+tls", "smtp+ssl", "consolemail"), example)
    config: dict[str, Any] = Env.email_url_config(value) if value else {}
    # django-environ takes smtps:// for STARTTLS, but port 465 speaks TLS from the first byte.
    if urlsplit(value).scheme == "smtps" and config["EMAIL_PORT"] == 465:
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    if urlsplit(value).scheme == "smtp" and not any(map(config.get, ALWAYS_TLS)):
        config["EMAIL_BACKEND"] = "accounts.lib.smtp.EmailBackend"
    return config
