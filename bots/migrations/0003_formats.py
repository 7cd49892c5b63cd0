"""All that was stored before these columns is in format 1."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("bots", "0002_puzzles")]

    operations = [
        migrations.AddField(model, "format", models.PositiveSmallIntegerField(default=1))
        for model in ("review", "puzzle", "answer")
    ]
