"""Reports, rooms and chat in the Django admin. No page here reads a room's `state`."""

from rooms.admin import chat, reports, rooms

__all__ = ["chat", "reports", "rooms"]
