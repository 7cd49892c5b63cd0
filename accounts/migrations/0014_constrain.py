"""Restores the foreign keys, now that `rooms` has deleted what referred to nothing."""

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0008_repair_and_constrain"),
        ("accounts", "0013_link_moderators"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="player",
            name="mutes_to_adopt",
        ),
        migrations.RemoveField(
            model_name="player",
            name="muted_ids_as_copied",
        ),
        migrations.AlterField(
            model_name="moderationentry",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="log_entries",
                to="accounts.player",
            ),
        ),
        migrations.AlterField(
            model_name="personalmute",
            name="muted",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.player"
            ),
        ),
        migrations.AlterField(
            model_name="personalmute",
            name="muter",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="mutes",
                to="accounts.player",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="programs",
                to="accounts.player",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="community_url",
            field=models.URLField(
                blank=True,
                help_text="Your forum, chat or club. Every page links to it from its foot.",
                validators=[django.core.validators.URLValidator(["http", "https"])],
                verbose_name="community link",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="default_preset",
            field=models.CharField(default="standard", max_length=40),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="list_rooms",
            field=models.BooleanField(
                default=True,
                help_text="A listed room shows on the home page, for anyone to join or watch.",
                verbose_name="let hosts list their rooms",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="name",
            field=models.CharField(
                default="BS Poker",
                help_text="At the top of each page, and in titles, mail, previews and the installed app.",
                max_length=40,
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="welcome",
            field=models.CharField(
                blank=True,
                help_text="One line for the home page and its preview, in place of the usual one.",
                max_length=140,
            ),
        ),
    ]
