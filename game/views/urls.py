from django.urls import path

from game.views import games, players

urlpatterns = [
    path("games/", players.own_games, name="history"),
    path("games/<game_id>/", games.replay, name="replay"),
    path("games/<game_id>/share", games.share, name="replay-share"),
    path("api/games/<game_id>", games.record, name="api-game"),
    path("players/<int:player_id>/", players.profile, name="profile"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
]
