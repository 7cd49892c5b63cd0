"""Restores the foreign keys, now that `rooms` has deleted what referred to nothing."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0008_repair_and_constrain"),
        ("accounts", "0014_constrain"),
        ("bots", "0003_formats"),
        ("game", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="answer",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="answers",
                to="accounts.player",
            ),
        ),
        migrations.AlterField(
            model_name="review",
            name="participant",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                related_name="review",
                serialize=False,
                to="game.participant",
            ),
        ),
    ]
