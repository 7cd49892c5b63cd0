from importlib import import_module

from django.apps import AppConfig

from rooms import FEATURES


class RoomsConfig(AppConfig):
    name = "rooms"

    def ready(self) -> None:
        from accounts import hooks
        from rooms.core.features import features
        from rooms.core.player_data import RoomData

        features.extend(import_module(f"rooms.{name}.feature").feature for name in FEATURES)
        hooks.holders.append(RoomData())
