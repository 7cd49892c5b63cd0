from rooms.chat.admin import lines, reports

__all__ = ["lines", "reports"]
