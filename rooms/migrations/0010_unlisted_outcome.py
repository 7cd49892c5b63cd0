from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0009_rows_for_features"),
    ]

    operations = [
        migrations.AlterField(
            model_name="report",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("dismissed", "Dismissed"),
                    ("warning", "Warned"),
                    ("unlisted", "Unlisted"),
                    ("rename", "Renamed"),
                    ("mute", "Muted"),
                    ("ban", "Banned"),
                ],
                db_index=True,
                default="open",
                max_length=10,
            ),
        ),
    ]
