"""The chat that one socket has yet to be sent."""

from rooms.chat import lines
from rooms.chat.frames import Chat, Line
from rooms.core.protocol.snapshots import Private, Snapshot
from rooms.core.worker.threads import in_database


class ChatFeed:
    def __init__(self) -> None:
        self._last_line = 0
        self._muted: list[int] = []

    def is_behind(self, snapshot: Snapshot) -> bool:
        return snapshot.last_line > self._last_line

    async def catch_up(self, snapshot: Snapshot, private: Private) -> Chat | None:
        self._muted = private.muted
        if not self.is_behind(snapshot):
            return None
        lines = snapshot.new_lines
        if snapshot.last_line > self._last_line + len(lines):
            lines = await in_database(lines.recent_lines, snapshot.topic, after=self._last_line)
        self._last_line = max([snapshot.last_line, *(line.id for line in lines)])
        audible = self._audible(lines)
        return Chat(audible) if audible else None

    async def history(self, code: str) -> Chat:
        return Chat(self._audible(await in_database(lines.recent_lines, code)), whole=True)

    def _audible(self, lines: list[Line]) -> list[Line]:
        return [line for line in lines if line.player not in self._muted]
