"""Moderation in the Django admin. Actions only translate: `players.sanctions` does the work."""

from accounts.admin import penalties, players, site, users

__all__ = ["penalties", "players", "site", "users"]
