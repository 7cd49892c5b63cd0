from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0014_constrain"),
    ]

    operations = [
        migrations.CreateModel(
            name="DayOfDeletions",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("games", models.PositiveIntegerField(default=0)),
                ("players", models.PositiveIntegerField(default=0)),
            ],
        ),
    ]
