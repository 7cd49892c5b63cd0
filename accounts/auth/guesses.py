"""Limits on wrong passwords, by network address and by the username or email address typed.

allauth's own count includes the Host header, whose port a guesser could keep changing, and a new
password does not clear it for a username. The rates are in ACCOUNT_RATE_LIMITS.
"""

from allauth.account.models import EmailAddress
from allauth.core import context, ratelimit
from django.contrib.auth.models import User
from django.db.models import Q
from django.http import HttpRequest

BY_ADDRESS = "wrong_passwords_by_address"
BY_LOGIN = "wrong_passwords_by_login"


def is_allowed(request: HttpRequest, login: str) -> bool:
    return all(
        ratelimit.consume(request, action=limit, key=login.lower(), dry_run=True)
        for limit in (BY_ADDRESS, BY_LOGIN)
    )


def count_wrong(request: HttpRequest, login: str) -> None:
    for limit in (BY_ADDRESS, BY_LOGIN):
        ratelimit.consume(request, action=limit, key=login.lower())


def forget(user: User) -> None:
    """Guesses at an earlier password must not keep its owner from using the new one."""
    emails = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    for login in (user.get_username(), *emails):
        if not _is_also_anothers(login.lower(), user):
            ratelimit.clear(context.request, action=BY_LOGIN, key=login.lower())


def _is_also_anothers(login: str, user: User) -> bool:
    """Anyone can claim someone else's email address, and must not get more guesses by that."""
    has_it = Q(username__iexact=login) | Q(email=login) | Q(emailaddress__email=login)
    return "@" in login and User.objects.filter(has_it).exclude(pk=user.pk).exists()
