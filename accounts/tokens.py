"""Secrets that stand for a player: a program's token, and a one-time link to another browser."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player, Token

CARRY_LIFETIME = timedelta(minutes=10)


def issue_token(player: Player, purpose: Token.Purpose) -> str:
    secret = secrets.token_urlsafe(32)
    expires_at = timezone.now() + CARRY_LIFETIME if purpose == Token.Purpose.CARRY else None
    Token.objects.create(
        digest=_digest(secret), player=player, purpose=purpose, expires_at=expires_at
    )
    return secret


def token_holder(secret: str, purpose: Token.Purpose) -> Player | None:
    # Once a guest has signed up, only their password lets anyone in.
    token = _valid(secret, purpose).filter(player__user=None).select_related("player").first()
    return token.player if token else None


def use_up(secret: str, purpose: Token.Purpose) -> bool:
    """Of any number of callers at once, exactly one gets True."""
    deleted, _ = _valid(secret, purpose).delete()
    return bool(deleted)


def _valid(secret: str, purpose: Token.Purpose) -> QuerySet[Token]:
    unexpired = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    return Token.objects.filter(unexpired, digest=_digest(secret), purpose=purpose)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
