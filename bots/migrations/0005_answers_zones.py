"""Answers that were stored before this column were given by the day of UTC."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0004_constrain"),
    ]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="utc_offset",
            field=models.SmallIntegerField(default=0),
        ),
    ]
