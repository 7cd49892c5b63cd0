from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_fill_mutes_and_log_links"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastForm",
            fields=[
                ("browser", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("answer", models.JSONField(null=True)),
                ("expires_at", models.DateTimeField()),
                ("guest_id", models.BigIntegerField(null=True)),
            ],
        ),
    ]
