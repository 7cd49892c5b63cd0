"""The frames about chat, each with what it does."""

from typing import TYPE_CHECKING

from accounts.models import Player
from rooms.actions import chat
from rooms.sockets.requests import Registry, Request, RowId
from rooms.worker.threads import in_database

if TYPE_CHECKING:
    from rooms.sockets.table import TableSocket

requests = Registry()


class Talk(Request):
    """These open their own transactions, as they have checks to make without the room's lock."""

    def perform(self, code: str, player: Player) -> None:
        raise NotImplementedError

    async def handle(self, socket: "TableSocket") -> None:
        await in_database(self.perform, socket.code, socket.player)


@requests.add
class Say(Talk, tag="chat"):
    """Says a line."""

    text: str

    def perform(self, code: str, player: Player) -> None:
        chat.say(code=code, player=player, text=self.text)


@requests.add
class Mute(Talk, tag="mute"):
    """Stops or resumes a player's chat, for you, in every room."""

    player: RowId
    muted: bool = True

    def perform(self, code: str, player: Player) -> None:
        chat.set_muted(code=code, player=player, other_id=self.player, is_muted=self.muted)


@requests.add
class Report(Talk, tag="report"):
    """Tells the moderators, attaching the nearby chat and the game."""

    player: RowId
    reason: str = ""

    def perform(self, code: str, player: Player) -> None:
        chat.report(code=code, reporter=player, accused_id=self.player, reason=self.reason)
