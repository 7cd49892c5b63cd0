from typing import Any

from django.db import migrations

# Starter words that are innocent elsewhere, by the id that 0002 gave each, with the English insults
# to block in their place. "Retard" is French for a delay. "Kike" is a Spanish and a Finnish
# nickname, and Swahili for female.
EVERYDAY_WORDS = {
    (8, "kike"): ["dirty kike"],
    (15, "retard"): ["you retard", "ur a retard", "are a retard", "you're a retard"],
    (16, "retards"): ["you retards", "are retards"],
}


def unblock(apps: Any, schema_editor: Any) -> None:
    """A word that a moderator has removed, changed or entered again is left as they left it."""
    model = apps.get_model("accounts", "BlockedWord")
    words = model.objects.using(schema_editor.connection.alias)
    for (pk, word), insults in EVERYDAY_WORDS.items():
        was_there, _ = words.filter(pk=pk, word=word).delete()
        if was_there:
            words.bulk_create([model(word=insult) for insult in insults], ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_last_form")]

    operations = [migrations.RunPython(unblock, migrations.RunPython.noop)]
