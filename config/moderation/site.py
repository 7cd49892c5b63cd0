"""The admin as staff see it: behind allauth's login, and with the site's life on its first page."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import SiteSettings
from config.moderation.days import charts, last_days
from config.moderation.workers import worker_reports
from rooms.core.features import features
from rooms.core.worker.metrics import count_overdue, count_set_aside

# Their pages would show two-factor secrets and providers' tokens.
APPS_WITH_SECRETS = ("mfa", "socialaccount")
# By app. Left alone, allauth's `account` and our `accounts` would both be called Accounts.
SECTION_NAMES = {"account": _("Email"), "accounts": _("Players"), "auth": _("Users and groups")}


class ModerationSite(AdminSite):
    index_title = _("Overview")
    index_template = "admin/overview.html"

    def register(self, model_or_iterable: Any, *args: Any, **options: Any) -> None:
        is_one = isinstance(model_or_iterable, type)
        models: list[Any] = [model_or_iterable] if is_one else model_or_iterable
        shown = [model for model in models if model._meta.app_label not in APPS_WITH_SECRETS]
        super().register(shown, *args, **options)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        sections = super().get_app_list(request, app_label)
        for section in sections:
            section["name"] = SECTION_NAMES.get(section["app_label"], section["name"])
        return sorted(sections, key=lambda section: str(section["name"]))

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Never takes a password itself, which would skip the rate limits and the second factor."""
        response: HttpResponse = secure_admin_login(super().login)(request, extra_context)
        return response

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        name = SiteSettings.load().name
        return super().each_context(request) | {"site_header": name, "site_title": name}

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        days = last_days()
        shown = charts(days)
        figures = {
            "rooms_set_aside": count_set_aside(),
            "rooms_overdue": count_overdue(),
            "workers": worker_reports(),
            "days": days,
            "charts": shown,
            "rows": reversed(list(zip(days, *(chart.counts for chart in shown), strict=True))),
        }
        for feature in features:
            figures |= feature.admin_context()
        return super().index(request, figures | (extra_context or {}))
