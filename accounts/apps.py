from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        import accounts.auth.sign_in  # noqa: F401  # It connects its receivers.
