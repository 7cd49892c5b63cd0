from typing import Any

from django.core.management import call_command
from django.db import migrations

# A start for moderators to edit: slurs and the harshest insults, in English.
BLOCKED_WORDS = (
    "cunt cunts faggot faggots fuck fucker fucking kike kikes motherfucker nigga niggas nigger "
    "niggers retard retards tranny wetback whore whores"
)


def create_cache_table(apps: Any, schema_editor: Any) -> None:
    call_command("createcachetable", "cache", database=schema_editor.connection.alias, verbosity=0)


def block_words(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("accounts", "BlockedWord")
    words = [model(word=word) for word in BLOCKED_WORDS.split()]
    model.objects.using(schema_editor.connection.alias).bulk_create(words, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.RunPython(create_cache_table, migrations.RunPython.noop),
        migrations.RunPython(block_words, migrations.RunPython.noop),
    ]
