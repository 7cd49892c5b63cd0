from django.urls import path

from game.learn import api, pages

urlpatterns = [
    path("api/bids", api.bids, name="api-bids"),
    path("api/bids/parse", api.parse, name="api-bids-parse"),
    path("how-to-play", pages.how_to_play, name="how-to-play"),
    path("odds", pages.odds, name="odds"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
]
