from typing import Any

from django.db import migrations


def link_quoted_players(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    players = apps.get_model("accounts", "Player").objects.using(database)
    lines = apps.get_model("rooms", "ChatLine").objects.using(database)
    for report in apps.get_model("rooms", "Report").objects.using(database).iterator():
        # A quoted guest may since have been merged into an account, which the room's line shows.
        still_stored = lines.filter(
            room=report.room_code, number__in=[line["id"] for line in report.chat]
        )
        authors = dict(still_stored.values_list("number", "player"))
        for line in report.chat:
            line["player"] = authors.get(line["id"], line["player"])
        report.save(update_fields=["chat"])
        report.quoted.set(players.filter(pk__in=[line["player"] for line in report.chat]))


def clear_handled_reports(apps: Any, schema_editor: Any) -> None:
    """Of the names and words of players who have been deleted, or who cannot be traced."""
    reports = apps.get_model("rooms", "Report").objects.using(schema_editor.connection.alias)
    handled = reports.exclude(outcome="open")
    handled.filter(accused=None).update(accused_name="", accused_address="", reason="", chat=[])
    handled.filter(reporter=None).update(reason="")
    for report in handled.iterator():
        known = set(report.quoted.values_list("pk", flat=True))
        report.chat = [
            line for line in report.chat if line["by_accused"] or line["player"] in known
        ]
        report.save(update_fields=["chat"])


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_house_rules_and_watchers")]

    operations = [
        migrations.RunPython(link_quoted_players, migrations.RunPython.noop),
        migrations.RunPython(clear_handled_reports, migrations.RunPython.noop),
    ]
