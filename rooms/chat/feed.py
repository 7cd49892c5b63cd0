"""The chat that one socket has yet to be sent."""

from msgspec import convert

from rooms.chat.frames import Chat, Line
from rooms.chat.lines import recent_lines
from rooms.core.protocol.snapshots import Private, Snapshot
from rooms.core.worker.threads import in_database


class ChatFeed:
    def __init__(self) -> None:
        self._last_line = 0
        self._muted: list[int] = []

    def is_behind(self, snapshot: Snapshot) -> bool:
        return bool(snapshot.extras["last_line"] > self._last_line)

    async def catch_up(self, snapshot: Snapshot, private: Private) -> Chat | None:
        self._muted = private.muted
        if not self.is_behind(snapshot):
            return None
        last_line = snapshot.extras["last_line"]
        lines = convert(snapshot.extras.get("new_lines", []), list[Line])
        if last_line > self._last_line + len(lines):
            lines = await in_database(recent_lines, snapshot.topic, after=self._last_line)
        self._last_line = max([last_line, *(line.id for line in lines)])
        audible = self._audible(lines)
        return Chat(audible) if audible else None

    async def history(self, room_id: str) -> Chat:
        return Chat(self._audible(await in_database(recent_lines, room_id)), whole=True)

    def _audible(self, lines: list[Line]) -> list[Line]:
        return [line for line in lines if line.player not in self._muted]
