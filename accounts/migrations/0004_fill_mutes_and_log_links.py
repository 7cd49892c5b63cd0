import re
from typing import Any

from django.db import migrations


def copy_mutes(apps: Any, schema_editor: Any) -> None:
    """A stored list may name players who have been deleted."""
    database = schema_editor.connection.alias
    players = apps.get_model("accounts", "Player").objects.using(database)
    mutes = apps.get_model("accounts", "PersonalMute")
    for muter, muted_ids in list(players.exclude(muted_ids=[]).values_list("pk", "muted_ids")):
        existing = set(players.filter(pk__in=muted_ids).values_list("pk", flat=True)) - {muter}
        mutes.objects.using(database).bulk_create(
            mutes(muter_id=muter, muted_id=pk) for pk in dict.fromkeys(muted_ids) if pk in existing
        )
        players.filter(pk=muter).update(muted_ids_as_copied=muted_ids)


def link_log_entries(apps: Any, schema_editor: Any) -> None:
    """An entry's text says whom it names in one of three ways."""
    database = schema_editor.connection.alias
    players = apps.get_model("accounts", "Player").objects.using(database)
    entries = apps.get_model("accounts", "ModerationEntry").objects.using(database)
    lookups = {
        r".* \(player #(\d+)\)": "pk",
        r"Report on .* \(#(\d+)\)": "reports_against",
        r"user: (.*)": "user__username",
    }
    for target in set(entries.values_list("target", flat=True)):
        for pattern, field in lookups.items():
            if match := re.fullmatch(pattern, target):
                player = players.filter(**{field: match[1]}).first()
                entries.filter(target=target).update(player=player)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_mutes_and_log_links"), ("rooms", "0001_initial")]

    operations = [
        migrations.RunPython(copy_mutes, migrations.RunPython.noop),
        migrations.RunPython(link_log_entries, migrations.RunPython.noop),
    ]
