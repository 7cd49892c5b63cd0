from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.moderation.group import create_moderators_group

        # The last app with models: by its turn, every permission has been created.
        post_migrate.connect(create_moderators_group, sender=apps.get_app_config("sessions"))
