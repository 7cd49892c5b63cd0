"""Removes the names that release f9700ea kept of players whom it had deleted or merged."""

import re
from datetime import timedelta
from typing import Any

from django.db import migrations

# A sanction's log entry was written straight after it.
LOGGED_WITHIN = timedelta(seconds=1)
# Each way in which an entry's target names someone, and what it is to read without the name.
ANONYMOUS_TARGETS = {
    r".* \(player #(\d+)\)": r"Deleted player (player #\1)",
    r"Report on .* \(#(\d+)\)": r"Report #\1",
    r"user: .*": "A deleted or renamed user",
}


def _rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model(model).objects.using(schema_editor.connection.alias)


def link_entries_of_merged_guests(apps: Any, schema_editor: Any) -> None:
    """A guest's sanctions went to their account, and so show whose log entries these are."""
    entries = _rows(apps, schema_editor, "accounts.ModerationEntry")
    sanctions = _rows(apps, schema_editor, "accounts.Sanction").order_by("created_at")
    unlinked = entries.filter(player=None)
    for entry in unlinked.filter(target__contains=" (player #", action__contains="): "):
        sanction = sanctions.filter(
            kind=entry.action.split()[0].lower(),
            reason=entry.action.partition("): ")[2],
            created_at__range=(entry.at - LOGGED_WITHIN, entry.at),
        ).last()
        # An entry in between means that it is another's, who was sanctioned by the same action.
        if sanction and not entries.filter(pk__lt=entry.pk, at__gte=sanction.created_at).exists():
            player_number = entry.target[entry.target.rindex(" (player #") :]
            unlinked.filter(target__endswith=player_number).update(player=sanction.player_id)


def anonymise_unlinked_entries(apps: Any, schema_editor: Any) -> None:
    """No later deletion could find these. What was done stays, without its reason."""
    entries = _rows(apps, schema_editor, "accounts.ModerationEntry")
    usernames = _rows(apps, schema_editor, "auth.User").filter(player=None).values_list("username")
    users_with_no_player = [f"user: {username}" for (username,) in usernames]
    for entry in entries.filter(player=None).exclude(target__in=users_with_no_player):
        for pattern, anonymous in ANONYMOUS_TARGETS.items():
            if match := re.fullmatch(pattern, entry.target):
                entry.target = match.expand(anonymous)
                entry.action = re.sub(r"\): .*", ")", entry.action, flags=re.DOTALL)
                entry.save(update_fields=["action", "target"])
                break


def forget_admin_history(apps: Any, schema_editor: Any) -> None:
    history = _rows(apps, schema_editor, "admin.LogEntry")
    for app, model in (("auth", "user"), ("account", "emailaddress")):
        entries = history.filter(content_type__app_label=app, content_type__model=model)
        edited = set(entries.values_list("object_id", flat=True))
        remaining = _rows(apps, schema_editor, f"{app}.{model}").filter(pk__in=edited)
        entries.exclude(object_id__in=[str(row.pk) for row in remaining]).delete()


def anonymise_seats_of_merged_guests(apps: Any, schema_editor: Any) -> None:
    """Such a seat has a name and no player. A deleted player in its game may be its account."""
    seats = _rows(apps, schema_editor, "game.Participant").filter(player=None, bot_level="")
    games = seats.filter(name="").values("game")
    seats.filter(game__in=games).exclude(name="").update(name="Guest")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_unblock_everyday_words"),
        ("account", "0001_initial"),
        ("admin", "0001_initial"),
        ("game", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(link_entries_of_merged_guests, migrations.RunPython.noop),
        migrations.RunPython(anonymise_unlinked_entries, migrations.RunPython.noop),
        migrations.RunPython(forget_admin_history, migrations.RunPython.noop),
        migrations.RunPython(anonymise_seats_of_merged_guests, migrations.RunPython.noop),
    ]
