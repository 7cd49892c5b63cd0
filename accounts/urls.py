from django.urls import path

from accounts import api

urlpatterns = [
    path("api/guests", api.guests, name="api-guests"),
    path("api/me", api.me, name="api-me"),
]
