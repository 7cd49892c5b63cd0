"""Reports, rooms and chat in the Django admin. No page here reads a room's `state`."""

from rooms.admin import rooms
from rooms.chat.admin import lines, reports

__all__ = ["lines", "reports", "rooms"]
