import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_cache_and_word_filter"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PersonalMute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="moderationentry",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="log_entries",
                to="accounts.player",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="muted_ids_as_copied",
            field=models.JSONField(db_default=[], default=list, editable=False),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("muted_ids", models.F("muted_ids_as_copied")), _negated=True),
                fields=["id"],
                name="mutes_to_adopt",
            ),
        ),
        migrations.AddField(
            model_name="personalmute",
            name="muted",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.player",
            ),
        ),
        migrations.AddField(
            model_name="personalmute",
            name="muter",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="mutes",
                to="accounts.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="personalmute",
            constraint=models.UniqueConstraint(fields=("muter", "muted"), name="muted_once"),
        ),
    ]
