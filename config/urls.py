from django.contrib import admin
from django.urls import include, path, re_path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from accounts.web.api import unknown_endpoint
from config.languages.choice import choose_language
from config.server import health

# For the last release's pages, which are still open during an upgrade.
catalog = cache_control(max_age=3600)(JavaScriptCatalog.as_view(packages=["rooms"]))

urlpatterns = [
    path("", include("rooms.urls")),
    path("", include("game.urls")),
    path("", include("bots.urls")),
    path("", include("accounts.urls")),
    path("", include("config.crawling")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz, name="healthz"),
    path("metrics", health.metrics, name="metrics"),
    path("language", choose_language, name="language"),
    path("jsi18n.js", catalog, name="javascript-catalog"),
    re_path(r"^api/", unknown_endpoint),
]
