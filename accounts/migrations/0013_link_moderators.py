"""The log names its moderators by reference, and forgets the users who have been deleted."""

import re
from datetime import timedelta
from importlib import import_module
from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.db.models import Exists, OuterRef, Subquery, Value
from django.db.models.functions import Cast, Coalesce, Concat

earlier = import_module("accounts.migrations.0007_forget_deleted_players")


def _rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model(model).objects.using(schema_editor.connection.alias)


def link_moderators(apps: Any, schema_editor: Any) -> None:
    """Usernames can change hands, so first ask the log who had that one at the time."""
    entries = _rows(apps, schema_editor, "accounts.ModerationEntry")
    name, at = OuterRef("moderator_name"), OuterRef("at")
    as_target = entries.filter(
        target=Concat(Value("user: "), name, output_field=models.TextField()), at__lte=at
    )
    present = _rows(apps, schema_editor, "auth.User").filter(username=name, date_joined__lte=at)
    entries.update(
        moderator=Coalesce(
            Subquery(as_target.order_by("-pk").values("player__user")[:1]),
            Subquery(present.values("pk")),
            output_field=models.IntegerField(),
        )
    )


def link_self_renamed_moderators(apps: Any, schema_editor: Any) -> None:
    """Both logs recorded that change: ours under the old username, and Django's by reference."""
    entries = _rows(apps, schema_editor, "accounts.ModerationEntry")
    history = _rows(apps, schema_editor, "admin.LogEntry")
    unlinked = entries.filter(moderator=None)
    in_both_logs = history.filter(
        user=OuterRef("player__user"),
        object_id=Cast("user", models.TextField()),
        content_type__model="user",
        action_time__range=(OuterRef("at") - timedelta(seconds=1), OuterRef("at")),
    )
    for name, at, user, joined in unlinked.filter(Exists(in_both_logs)).values_list(
        "moderator_name", "at", "player__user", "player__user__date_joined"
    ):
        unlinked.filter(moderator_name=name, at__range=(joined, at)).update(moderator=user)


def link_or_forget_targets(apps: Any, schema_editor: Any) -> None:
    """A worker of release f9700ea, during an upgrade, neither linked entries nor cleared them."""
    entries = _rows(apps, schema_editor, "accounts.ModerationEntry")
    players = _rows(apps, schema_editor, "accounts.Player")
    entries.exclude(player__in=players).update(player=None)
    unlinked = list(entries.filter(player=None))
    numbers = {entry: re.search(r" \(player #(\d+)\)$", entry.target) for entry in unlinked}
    named = players.filter(pk__in={match[1] for match in numbers.values() if match})
    existing = set(named.values_list("pk", flat=True))
    usernames = {entry.target.removeprefix("user: ") for entry in unlinked}
    users = _rows(apps, schema_editor, "auth.User").filter(username__in=usernames)
    # Such a user may have no player, by which their deletion would find the entry.
    by_number = {f"user: {name}": f"user #{pk}" for name, pk in users.values_list("username", "pk")}
    for entry, number in numbers.items():
        if number and int(number[1]) in existing:
            entry.player_id = int(number[1])
            continue
        entry.target = by_number.get(entry.target, entry.target)
        for pattern, anonymous in earlier.ANONYMOUS_TARGETS.items():
            if match := re.fullmatch(pattern, entry.target):
                entry.target = match.expand(anonymous)
                entry.action = re.sub(r"\): .*", ")", entry.action, flags=re.DOTALL)
    entries.bulk_update(unlinked, ["player", "target", "action"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_receipts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField("moderationentry", "moderator", "moderator_name"),
        migrations.AddField(
            "moderationentry",
            "moderator",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
            ),
        ),
        migrations.RunPython(link_moderators),
        migrations.RunPython(link_self_renamed_moderators),
        migrations.RunPython(link_or_forget_targets),
        migrations.RunPython(earlier.forget_admin_history),
        migrations.RemoveField("moderationentry", "moderator_name"),
    ]
