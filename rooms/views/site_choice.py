from typing import Any

from accounts.models import SiteSettings
from game.rules import PRESETS
from rooms.views.forms import BotGameForm


def site_choice() -> dict[str, Any]:
    """What a room opened from Home starts with. The API's rooms always start as standard."""
    return BotGameForm.DEFAULTS | PRESETS[SiteSettings.load().default_preset].rules.as_dict()
