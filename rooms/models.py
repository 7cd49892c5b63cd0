"""Django looks for the app's models here."""

from importlib import import_module

from rooms import FEATURES

for folder in ("core", *FEATURES):
    import_module(f"rooms.{folder}.models")
