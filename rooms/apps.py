from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "rooms"

    def ready(self) -> None:
        from accounts import hooks
        from rooms.core.player_data import RoomData

        hooks.holders.append(RoomData())
