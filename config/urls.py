from django.contrib import admin
from django.urls import include, path, re_path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from accounts.web.api import unknown_endpoint
from config.server import health

# Only our own messages: by default the catalog would carry the admin's too.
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
    path("jsi18n.js", catalog, name="javascript-catalog"),
    re_path(r"^api/", unknown_endpoint),
]
