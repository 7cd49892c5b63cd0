"""Moves each feature's columns from `Room` to rows of its own, and lets a room's code change."""

from typing import Any

from django.db import migrations, models
from django.utils import timezone

MOVES = [
    # These stand for open sockets, and no worker is running.
    "DELETE FROM rooms_ticket",
    "UPDATE rooms_room SET code = id",
    "UPDATE rooms_room SET kind = 'standing' WHERE standing",
    "UPDATE rooms_room SET show_odds = NULL WHERE NOT (show_odds OR are_odds_chosen)",
    "UPDATE rooms_room SET turn_seconds = NULL WHERE NOT is_clock_chosen",
    "UPDATE rooms_room SET turn_seconds = 0 WHERE is_clock_chosen AND turn_seconds IS NULL",
    "INSERT INTO rooms_listing (room_id) SELECT id FROM rooms_room WHERE listed AND phase <> 'closed'",
    "INSERT INTO rooms_standingtable (room_id, season) SELECT id, season FROM rooms_room WHERE standing",
    # A replaced link was a closed room that named its successor.
    "UPDATE rooms_report SET room_id = (SELECT coalesce(new.id, old.id) FROM rooms_room old LEFT JOIN rooms_room new ON new.id = old.moved_to WHERE old.id = room_code)",
    "INSERT INTO rooms_oldlink (code, room_id, replaced_at) SELECT old.id, new.id, old.active_at FROM rooms_room old JOIN rooms_room new ON new.id = old.moved_to WHERE new.standing",
    "DELETE FROM rooms_room WHERE id IN (SELECT code FROM rooms_oldlink)",
    "INSERT INTO rooms_chat (room_id, last_line, revision) SELECT id, last_line, chat_revision FROM rooms_room WHERE last_line > 0",
]
LAST_MOVES = {
    "postgresql": [
        "UPDATE rooms_room SET house_rules = house_rules || jsonb_build_object('start_cards', start_cards, 'lose_at', lose_at, 'elimination', elimination)",
        "SET CONSTRAINTS ALL IMMEDIATE",  # It alters no table with checks pending.
    ],
    "sqlite": [
        "UPDATE rooms_room SET house_rules = json_set(house_rules, '$.start_cards', start_cards, '$.lose_at', lose_at, '$.elimination', json(CASE WHEN elimination THEN 'true' ELSE 'false' END))",
    ],
}
MOVED_COLUMNS = [
    "are_odds_chosen",
    "chat_revision",
    "elimination",
    "is_clock_chosen",
    "last_line",
    "listed",
    "lose_at",
    "moved_to",
    "played_at",
    "season",
    "standing",
    "start_cards",
]
TICKET_STATES = "queued matched playing standing_by offered accepted passed seated called_back"


def move_data(apps: Any, schema_editor: Any) -> None:
    for statement in MOVES + LAST_MOVES[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def room_as_key(**options: Any) -> tuple[str, Any]:
    return "room", models.OneToOneField(
        "rooms.room", models.CASCADE, primary_key=True, serialize=False, **options
    )


class Migration(migrations.Migration):
    dependencies = [("rooms", "0008_repair_and_constrain")]

    operations = [
        migrations.RemoveIndex("room", "listed_rooms"),
        migrations.RenameField("room", "code", "id"),
        migrations.RenameField("room", "creator", "owner"),
        migrations.RenameField("room", "mode", "kind"),
        migrations.RenameField("room", "other_rules", "house_rules"),
        migrations.AddField(
            "room", "code", models.CharField(default="", max_length=8), preserve_default=False
        ),
        migrations.AlterField("room", "show_odds", models.BooleanField(null=True)),
        migrations.AddField(
            "report",
            "room",
            models.ForeignKey("rooms.room", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.CreateModel(
            "Chat",
            [
                room_as_key(),
                ("last_line", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel("Listing", [room_as_key()]),
        migrations.CreateModel(
            "StandingTable",
            [
                room_as_key(related_name="standing_table"),
                ("season", models.PositiveIntegerField(default=1)),
            ],
        ),
        migrations.CreateModel(
            "OldLink",
            [
                ("code", models.CharField(max_length=8, primary_key=True, serialize=False)),
                ("room", models.ForeignKey("rooms.room", models.CASCADE, related_name="+")),
                ("replaced_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            "Outage",
            [
                ("started_at", models.DateTimeField(primary_key=True, serialize=False)),
                ("ended_at", models.DateTimeField()),
            ],
        ),
        migrations.DeleteModel("ProgramOffer"),
        migrations.CreateModel(
            "AvailableProgram",
            [
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("player", models.ForeignKey("accounts.player", models.CASCADE, related_name="+")),
                ("worker", models.ForeignKey("rooms.heartbeat", models.CASCADE, related_name="+")),
            ],
        ),
        migrations.RunPython(move_data),
        *(migrations.RemoveField("room", name) for name in MOVED_COLUMNS),
        migrations.AddConstraint(
            "room", models.UniqueConstraint(fields=["code"], name="one_room_per_code")
        ),
        migrations.AlterField(
            "room", "id", models.CharField(max_length=8, primary_key=True, serialize=False)
        ),
        migrations.AlterField("room", "kind", models.CharField(default="private", max_length=10)),
        migrations.AlterField(
            "room", "due_at", models.DateTimeField(db_index=True, default=timezone.now, null=True)
        ),
        migrations.AlterField(
            "report",
            "game",
            models.ForeignKey("game.game", models.PROTECT, null=True, related_name="+"),
        ),
        migrations.RemoveField("heartbeat", "generation"),
        migrations.RemoveField("ticket", "room"),
        migrations.AddField("ticket", "code", models.CharField(blank=True, max_length=8)),
        migrations.RemoveField("ticket", "standby"),
        migrations.RemoveField("ticket", "was_playing"),
        migrations.AddField(
            "ticket",
            "state",
            models.CharField(
                choices=[
                    (state, state.replace("_", " ").title()) for state in TICKET_STATES.split()
                ],
                default="queued",
                max_length=12,
            ),
        ),
        # These lose their default in the database.
        migrations.AlterField("heartbeat", "name", models.TextField(default="")),
        migrations.AlterField(
            "heartbeat",
            "trouble",
            models.CharField(
                choices=[("database", "Cannot store moves"), ("redis", "Cannot reach Redis")],
                default="",
                max_length=10,
            ),
        ),
        migrations.AlterField("member", "is_invited", models.BooleanField(default=False)),
        migrations.AlterField("member", "is_replaced", models.BooleanField(default=False)),
        migrations.AlterField("report", "table_name", models.TextField(blank=True, default="")),
        migrations.AlterField("room", "house_rules", models.JSONField(default=dict)),
        migrations.AlterField("room", "loser_gives_seat", models.BooleanField(default=False)),
        migrations.AlterField("room", "name", models.TextField(blank=True, default="")),
        migrations.AlterField(
            "room",
            "pace",
            models.CharField(
                choices=[("relaxed", "Relaxed"), ("normal", "Normal"), ("fast", "Fast")],
                default="normal",
                max_length=10,
            ),
        ),
        migrations.AlterField("room", "skips_to_result", models.BooleanField(default=False)),
        migrations.AlterField("ticket", "people_only", models.BooleanField(default=False)),
    ]
