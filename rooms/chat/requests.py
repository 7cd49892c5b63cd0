"""The frames about chat, each with what it does."""

from accounts.lib import rate_limits
from accounts.models import Player
from rooms.chat import lines
from rooms.chat.feed import ChatFeed
from rooms.core.sockets.requests import Request, RowId
from rooms.core.sockets.table import TableSocket
from rooms.core.sockets.table_requests import requests
from rooms.core.store.changes import Change
from rooms.core.worker.batches import in_batch
from rooms.core.worker.threads import in_database


class Talk(Request):
    """These have work to do without the room's lock, and then perhaps a change to make under it."""

    def perform(self, room_id: str, player: Player) -> Change[None] | None:
        raise NotImplementedError

    async def handle(self, socket: TableSocket) -> None:
        if change := await in_database(self.perform, socket.room_id, socket.player):
            await in_batch(change)


@requests.add
class Say(Talk, tag="chat"):
    """Says a line."""

    text: str

    def perform(self, room_id: str, player: Player) -> Change[None]:
        return lines.say(room_id=room_id, player=player, text=self.text)


@requests.add
class Mute(Talk, tag="mute"):
    """Stops or resumes a player's chat, for you, in every room."""

    player: RowId
    muted: bool = True

    def perform(self, room_id: str, player: Player) -> Change[None] | None:
        return lines.set_muted(
            room_id=room_id, player=player, other_id=self.player, is_muted=self.muted
        )


@requests.add
class Report(Talk, tag="report"):
    """Tells the moderators, attaching the nearby chat and the game."""

    player: RowId
    reason: str = ""

    def perform(self, room_id: str, player: Player) -> None:
        lines.report(room_id=room_id, reporter=player, accused_id=self.player, reason=self.reason)


@requests.add
class ChatHistory(Request, tag="chat_history"):
    """Asks for the recent lines again. They come in a `chat` frame that is `whole`."""

    async def handle(self, socket: TableSocket) -> None:
        # On a thread, as it may ask Redis. The socket has a count of its own, apart from its lines.
        await in_database(rate_limits.spend, "chat", str(socket.id))
        feed = socket.feeds[ChatFeed]
        assert isinstance(feed, ChatFeed)
        await socket.send_frame(await feed.history(socket.room_id))
