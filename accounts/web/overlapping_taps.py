"""A second tap on Sign up or Sign out, before the first has its answer.

Hashing a password and sending mail are too slow for `receipts.once`. So both sign-ups go ahead,
and the one that finds its username taken by the other signs in.
"""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.signals import user_signed_up
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.core import context
from django.contrib.auth.models import User
from django.contrib.messages import SUCCESS, get_messages
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from accounts.auth.receipts import Receipt


@receiver(pre_save, sender=User)
def _note_password_hash(instance: User, **signal_arguments: Any) -> None:
    """Its salt tells this form's account from anyone else's with that name and password."""
    if instance.pk is None and context.request:
        with Receipt.for_form(context.request, "hashes").locked() as receipt:
            receipt.write([*(receipt.read() or []), instance.password])


class OverlappingTapsMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: Any) -> Any:
        form = request.method == "POST" and getattr(request.resolver_match, "url_name", None)
        if form == "account_logout" and response.status_code == 302 and not get_messages(request):
            get_adapter().add_message(request, SUCCESS, "account/messages/logged_out.txt")
        if form == "account_signup" and response.status_code in (200, 409):
            hashes = Receipt.for_form(request, "hashes").read() or []
            if user := User.objects.filter(password__in=hashes).first():
                user_signed_up.send(User, request=request, user=user)  # Ahead of the first, maybe.
                return perform_login(request, user, redirect_url=get_next_redirect_url(request))
        return response
