"""Secrets that stand for a player: a program's token, and a one-time link to another browser."""

import hashlib
import secrets
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.lib.compiled_queries import compiled
from accounts.models import Player, Token
from accounts.players.locks import locked_player

CARRY_LIFETIME = timedelta(minutes=10)


def issue_token(player: Player, purpose: Token.Purpose) -> str:
    secret = secrets.token_urlsafe(32)
    expires_at = timezone.now() + CARRY_LIFETIME if purpose == Token.Purpose.CARRY else None
    with locked_player(player):
        Token.objects.create(
            digest=_digest(secret), player=player, purpose=purpose, expires_at=expires_at
        )
    return secret


def token_holder(secret: str, purpose: Token.Purpose) -> Player | None:
    tokens = _with_holder(_digest(secret), purpose.value, timezone.now())
    return tokens[0].player if tokens else None


def use_up(secret: str, purpose: Token.Purpose) -> bool:
    """Of any number of callers at once, exactly one gets True."""
    deleted, _ = _valid(_digest(secret), purpose, timezone.now()).delete()
    return bool(deleted)


@compiled
def _with_holder(digest: str, purpose: str, now: datetime) -> QuerySet[Token]:
    # Once a guest has signed up, only their password lets anyone in.
    tokens = _valid(digest, purpose, now).filter(player__user=None)
    has_no_owner_or_an_active_one = Q(player__owner=None) | Q(player__owner__user__is_active=True)
    return tokens.filter(has_no_owner_or_an_active_one).select_related("player")


def _valid(digest: str, purpose: str, now: datetime) -> QuerySet[Token]:
    unexpired = Q(expires_at=None) | Q(expires_at__gt=now)
    return Token.objects.filter(unexpired, digest=digest, purpose=purpose)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
