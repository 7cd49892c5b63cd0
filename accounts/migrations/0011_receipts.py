from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_program_accounts"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredReceipt",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("content", models.TextField()),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.DeleteModel(
            name="LastForm",
        ),
    ]
