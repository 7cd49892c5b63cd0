"""A room's name, and whether the home page lists it. Both are the host's words to the public."""

from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players.standing import check_may_chat
from accounts.text.text import clean_label
from accounts.text.word_filter import objection_to
from rooms.models import LONGEST_TABLE_NAME
from rooms.table.table import Table


def name_room(table: Table, host: Player, name: str) -> None:
    """A blank name removes it."""
    name = name.strip() and _clean(name)
    if name == table.room.name:
        return
    if name:
        check_may_chat(host)
    table.room.name, table.room.named_by = name, host if name else None


def list_room(table: Table, host: Player, *, is_listed: bool) -> None:
    if is_listed and not table.room.listed:
        check_may_chat(host)
        if table.room.name:
            _clean(table.room.name)  # The filter may have grown since.
    table.room.listed = is_listed


def _clean(name: str) -> str:
    name = clean_label(name, most=LONGEST_TABLE_NAME, code="invalid_name")
    if objection := objection_to(name):
        raise Refusal("invalid_name", objection)
    return name
