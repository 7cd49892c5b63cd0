"""Recognising a move that is sent again, by the receipt that it was stored under."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from accounts.lib.compiled_queries import compiled
from game.models import PlayedMove
from rooms.core.table.table import Table


def find_earlier_moves(receipts: Iterable[tuple[Table, str]]) -> None:
    """Sets each table's `earlier_move`, in one query."""
    asking = {t.room.game_id: (t, receipt) for t, receipt in receipts if t.room.game_id}
    if asking:
        for move in _sent_moves(list(asking), [receipt for _, receipt in asking.values()]):
            asking[move.game_id][0].earlier_move = move


@compiled
def _sent_moves(games: list[str], receipts: list[str]) -> QuerySet[PlayedMove]:
    pairs = (Q(game=game, receipt=receipt) for game, receipt in zip(games, receipts, strict=True))
    return PlayedMove.objects.filter(reduce(or_, pairs)).order_by()
