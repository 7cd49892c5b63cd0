from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        from accounts import hooks
        from game.player_data import GameData

        hooks.holders.append(GameData())
