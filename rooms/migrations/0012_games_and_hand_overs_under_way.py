"""Open rooms get what they would have stored with the models of the last migration."""

from uuid import uuid4

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef, Q

COUNT_GAMES = """
INSERT INTO rooms_tablegame (game_id, room_id, season)
SELECT {column}, id, 1 FROM rooms_room
WHERE kind = 'private' AND phase <> 'closed' AND {column} IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM rooms_tablegame WHERE game_id = rooms_room.{column})
"""


def pair_hand_overs(apps: Apps, schema_editor: object) -> None:
    """A watcher with no score was taken to be the same person as the seat's holder."""
    members = apps.get_model("rooms", "Member").objects
    is_promised = Q(takes_seat__isnull=False, wins=0, losses=0, room__kind="private")
    is_replaced = Q(former_seat__isnull=False, is_replaced=True)
    claimants = members.filter(is_promised | is_replaced)
    is_claimed = Q(takes_seat=OuterRef("seat")) | Q(former_seat=OuterRef("seat"))
    holders = members.filter(Exists(claimants.filter(is_claimed, room=OuterRef("room"))))
    person = uuid4()  # One does for all, as only the claimants of one seat are compared.
    holders.update(person=person)
    claimants.update(person=person)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0011_one_row_for_each_person")]

    operations = [
        migrations.RunSQL(COUNT_GAMES.format(column="game_id"), migrations.RunSQL.noop),
        migrations.RunSQL(
            COUNT_GAMES.format(column="last_finished_game_id"), migrations.RunSQL.noop
        ),
        migrations.RunPython(pair_hand_overs, migrations.RunPython.noop),
    ]
