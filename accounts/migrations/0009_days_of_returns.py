from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast


def count_last_visits(apps: Any, schema_editor: Any) -> None:
    """Only each player's last visit was kept until now, so the earlier days are undercounted."""
    database = schema_editor.connection.alias
    players = apps.get_model("accounts", "Player").objects.using(database).filter(is_program=False)
    returned = players.annotate(day=Cast("seen_at", models.DateField())).filter(
        day__gt=Cast("created_at", models.DateField())
    )
    days = apps.get_model("accounts", "DayOfReturns")
    days.objects.using(database).bulk_create(
        days(**row) for row in returned.values("day").annotate(players=models.Count("*"))
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_site_identity")]

    operations = [
        migrations.CreateModel(
            name="DayOfReturns",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("players", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.RunPython(count_last_visits, migrations.RunPython.noop),
    ]
