from allauth.account.urls import urlpatterns as allauth_account_patterns
from allauth.urls import build_provider_urlpatterns
from django.conf import settings
from django.urls import include, path

from accounts.views import api, openapi, openid, pages, programs

# Without a mail server these are left out, and allauth's pages then stop linking to them.
NEED_EMAIL = (
    "account_email",
    "account_email_verification_sent",
    "account_confirm_email",
    "account_reset_password",
    "account_reset_password_done",
)

account_patterns = [
    path("", pages.account, name="account"),
    path("download/", pages.download, name="account-download"),
    path("delete/", pages.delete, name="account-delete"),
    path("programs/", programs.own, name="own-programs"),
    path("programs/<int:program_id>/token", programs.renew, name="program-renew"),
    path("programs/<int:program_id>/revoke", programs.revoke, name="program-revoke"),
    path("programs/<int:program_id>/delete", programs.delete, name="program-delete"),
    path("password/forgotten/", pages.forgotten_password, name="account-forgotten-password"),
    *(p for p in allauth_account_patterns if settings.SENDS_EMAIL or p.name not in NEED_EMAIL),
    path("2fa/", include("allauth.mfa.urls")),
    path("3rdparty/", include("allauth.socialaccount.urls")),
    # In place of allauth's views at the same addresses, which come next.
    path("oidc/<provider_id>/login/", openid.login),
    path("oidc/<provider_id>/login/callback/", openid.callback),
    path("oidc/<provider_id>/logout/", openid.logout),
    *build_provider_urlpatterns(),
]

urlpatterns = [
    path("accounts/", include(account_patterns)),
    path("privacy/", pages.privacy, name="privacy"),
    path("programs/", programs.guide, name="programs"),
    path("api/guests", api.guests, name="api-guests"),
    path("api/me", api.me, name="api-me"),
    path("api/schema/openapi.json", openapi.document, name="api-openapi"),
]
