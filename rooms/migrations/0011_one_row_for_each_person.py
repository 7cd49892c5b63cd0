import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0014_constrain"),
        ("game", "0001_initial"),
        ("rooms", "0010_unlisted_outcome"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="person",
            field=models.UUIDField(editable=False, null=True),
        ),
        migrations.CreateModel(
            name="Credit",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="game.participant",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="credits",
                        to="accounts.player",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rooms.room",
                    ),
                ),
            ],
        ),
    ]
