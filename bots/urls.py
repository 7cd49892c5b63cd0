from django.urls import include, path

from bots.coach.progress.views import next_level
from bots.coach.reviews import views

urlpatterns = [
    path("api/games/<game_id>/review", views.review, name="api-game-review"),
    path("api/games/<game_id>/review-so-far", views.review_so_far, name="api-game-review-so-far"),
    path("api/games/<game_id>/next-level", next_level, name="api-next-level"),
    path("", include("bots.coach.urls")),
]
