"""Who is at the other end of a socket."""

from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.utils import timezone

from accounts.auth.identity import client_address, current_player, why_unknown
from accounts.auth.sessions import SessionStore
from accounts.models import Player, Sanction
from accounts.players import restrictions
from rooms.core.protocol.frames import Notice, milliseconds


class Caller:
    def __init__(self, scope: dict[str, Any]) -> None:
        self._scope = scope
        self._since = timezone.now()
        self._told: set[int] = set()

    def request(self) -> ASGIRequest:
        """The handshake as an HTTP request, so that one piece of code recognises players."""
        request = ASGIRequest(self._scope | {"method": "GET", "query_string": b""}, BytesIO())
        request.session = SessionStore.for_cookies(request.COOKIES)
        return request

    def identify(self, request: ASGIRequest | None = None) -> Player:
        """Asks the database every time: an open socket must not outlive a logout or a ban."""
        request = request or self.request()
        player = current_player(request)
        if player is None:
            raise why_unknown(request)
        restrictions.check_may_play(player, client_address(request))
        return player

    def has_notices(self, player: Player) -> bool:
        # Every sanction raises the revision, so most players need no query.
        return player.revision > 0 and bool(
            restrictions.untold(player, also_told_since=self._since)
        )

    def take_notices(self, player: Player) -> list[Notice]:
        """What moderators have to tell the player. Each open tab is told, once."""
        notices = []
        for lifted in restrictions.lifted_among(self._told):
            self._told.remove(lifted.pk)
            if other := restrictions.longest_in_force(player, Sanction.Kind(lifted.kind)):
                self._told.add(other.pk)
            notices.append(_notice(other) if other else Notice(lifted.kind, ""))
        sanctions = restrictions.tell(player, also_told_since=self._since, skip=self._told)
        self._told.update(sanction.pk for sanction in sanctions)
        return notices + [_notice(sanction) for sanction in sanctions]


def _notice(sanction: Sanction) -> Notice:
    notice = Notice(sanction.kind, restrictions.explain(sanction))
    if sanction.is_in_force and sanction.until:
        notice.ends_at = milliseconds(sanction.until)
    return notice
