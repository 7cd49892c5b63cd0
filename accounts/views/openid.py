"""allauth's OpenID Connect views, for an issuer that may be down."""

import logging
from functools import wraps

from allauth.socialaccount.providers.openid_connect import views
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.web.api import View

logger = logging.getLogger(__name__)


def _explaining_failure(view: View) -> View:
    """allauth does not catch a failure to fetch or read the issuer's configuration."""

    @wraps(view)
    def explained(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except (OSError, KeyError) as error:  # No answer or no JSON, or JSON without endpoints.
            logger.error("The OpenID issuer failed; check BSPOKER_OIDC_URL: %r", error)
        messages.error(request, _("That sign-in service is not answering. Try again later."))
        return redirect("account" if request.user.is_authenticated else "account_login")

    return explained


login = _explaining_failure(views.login)
callback = _explaining_failure(views.callback)
logout = _explaining_failure(views.logout)
