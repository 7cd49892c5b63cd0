from django.contrib.admin.apps import AdminConfig


class ModerationAdminConfig(AdminConfig):
    default_site = "config.moderation.site.ModerationSite"

    def ready(self) -> None:
        super().ready()
        import config.moderation.deletions  # noqa: F401  # It connects its receivers.
