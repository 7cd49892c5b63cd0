"""A room's name, which is its host's word to the public."""

from collections.abc import Mapping

from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players.restrictions import check_may_chat
from accounts.text.text import clean_label
from accounts.text.word_filter import objection_to
from rooms.core.features import features
from rooms.core.models import LONGEST_TABLE_NAME, Room
from rooms.core.store.records import announce
from rooms.core.store.refresh import lock_rooms, refresh
from rooms.core.table.events import RoomTakenDown
from rooms.core.table.table import Table


def describe_room(table: Table, host: Player, name: str, options: Mapping[str, bool]) -> None:
    """A blank name removes it. The options are the features', such as `listed`."""
    name = name.strip() and clean_table_name(name)
    if name != table.room.name:
        if name:
            check_may_chat(host)
        table.room.name, table.room.named_by = name, host if name else None
    for feature in features:
        feature.set_options(table, host, options)


def take_down(room_id: str) -> None:
    room = Room.objects.filter(pk=room_id)
    refresh(lock_rooms(room))
    room.update(name="", named_by=None)
    announce(RoomTakenDown(room_id))


def clean_table_name(name: str) -> str:
    name = clean_label(name, most=LONGEST_TABLE_NAME, code="invalid_name")
    if objection := objection_to(name):
        raise Refusal("invalid_name", objection)
    return name
