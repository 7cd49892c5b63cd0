from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0006_program_offers"),
    ]

    operations = [
        migrations.AddField(
            model_name="ticket",
            name="offer_ends_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="ticket",
            name="people_only",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="ticket",
            name="standby",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("offered", "Offered"),
                    ("accepted", "Accepted"),
                    ("passed", "Passed"),
                    ("seated", "Seated"),
                ],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
    ]
