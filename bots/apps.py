from django.apps import AppConfig


class BotsConfig(AppConfig):
    name = "bots"

    def ready(self) -> None:
        from accounts import hooks
        from bots.coach.player_data import PuzzleData
        from bots.review.player_data import ReviewData

        hooks.holders += [ReviewData(), PuzzleData()]
