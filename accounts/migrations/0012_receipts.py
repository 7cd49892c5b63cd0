from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_identities_name_their_issuer"),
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
