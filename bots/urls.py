from django.urls import path

from bots.review import views

urlpatterns = [
    path("api/games/<game_id>/review", views.review, name="api-game-review"),
    path("api/games/<game_id>/review-so-far", views.review_so_far, name="api-game-review-so-far"),
]
