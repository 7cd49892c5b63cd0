"""Earlier releases stored each OpenID identity under "sso", whichever issuer it came from.

The first also stored the person's profile at the provider, and their real name.
"""

import logging
from typing import Any

from django.conf import settings
from django.db import migrations

logger = logging.getLogger(__name__)


def name_issuer(apps: Any, schema_editor: Any) -> None:
    accounts = apps.get_model("socialaccount", "SocialAccount").objects
    identities = accounts.using(schema_editor.connection.alias).filter(provider="sso")
    if openid := settings.SOCIALACCOUNT_PROVIDERS.get("openid_connect"):
        identities.update(provider=openid["APPS"][0]["provider_id"])
    elif identities.exists():
        # The next issuer to be set may not be theirs.
        logger.warning(
            "BSPOKER_OIDC_URL is not set, so the stored OpenID identities belong to no issuer, and "
            "sign nobody in. To give them one, see 'Signing in' in docs/accounts.md."
        )


def erase_profiles(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    identities = apps.get_model("socialaccount", "SocialAccount").objects.using(alias)
    users = apps.get_model("auth", "User").objects.using(alias)
    users.filter(pk__in=identities.values("user")).update(first_name="", last_name="")
    identities.update(extra_data={})


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_program_accounts"),
        ("socialaccount", "0006_alter_socialaccount_extra_data"),
    ]

    operations = [
        migrations.RunPython(name_issuer, migrations.RunPython.noop),
        migrations.RunPython(erase_profiles, migrations.RunPython.noop),
    ]
