"""Mailing a password reset link, so that nothing shows whether the address is known.

The request does the same for every address. The address is looked up later, on another thread and
at a random moment, so that the work does not show in the time of the next request either.
"""

import logging
from random import SystemRandom
from threading import BoundedSemaphore, Timer

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.db import connection
from django.urls import get_script_prefix, set_script_prefix

from accounts.auth.adapter import log_mail_failure
from accounts.lib.callers_context import CallersContext

logger = logging.getLogger(__name__)

LONGEST_DELAY_SECONDS = 1
_places = BoundedSemaphore(100)


def link_for(user: User) -> str:
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return str(get_adapter().get_reset_password_from_key_url(key))


def send_later(email: str) -> None:
    if not _places.acquire(blocking=False):
        logger.error("A password reset is dropped, as too many are waiting; check EMAIL_URL.")
        return
    delay = SystemRandom().uniform(0, LONGEST_DELAY_SECONDS)
    timer = Timer(delay, CallersContext().run, [_send, email, get_script_prefix()])
    timer.daemon = True
    timer.start()


def _send(email: str, script_prefix: str) -> None:
    set_script_prefix(script_prefix)
    try:
        if mail := _mail_to(email):
            mail.send()
    except OSError as error:  # SMTP's errors are among these.
        log_mail_failure(error)
    finally:
        _places.release()


def _mail_to(email: str) -> EmailMessage | None:
    try:
        owner = User.objects.filter(
            emailaddress__email=email, emailaddress__verified=True, is_active=True
        ).first()
        if owner is None:
            return None
        context = {"password_reset_url": link_for(owner), "username": owner.username}
        template = "account/email/password_reset_key"
        mail: EmailMessage = get_adapter().render_mail(template, email, context)
        return mail
    finally:
        connection.close()  # The mail server may be slow.
