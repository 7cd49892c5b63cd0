from django.apps import AppConfig


class BotsConfig(AppConfig):
    name = "bots"

    def ready(self) -> None:
        from accounts import hooks
        from bots.coach.player_data import CoachData

        hooks.holders.append(CoachData())
