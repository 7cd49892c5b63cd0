from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.lib.refusals import Refusal
from bots.levels import LEVELS, STAND_IN_LEVEL
from game.rules import DECK, MAX_PLAYERS, STANDARD_RULES
from rooms.actions.lobby import check_rules
from rooms.protocol.rules import RuleChanges

LEVEL_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
LEVEL_CHOICES = [(level, LEVEL_NAMES[level]) for level in LEVELS]


class BotGameForm(forms.Form):
    """A field that is left out or blank keeps its `initial`: the last-used choice."""

    DEFAULTS: dict[str, Any] = {
        "bots": 2,
        "level": STAND_IN_LEVEL,
        "start_cards": STANDARD_RULES.start_cards,
        "lose_at": STANDARD_RULES.lose_at,
        "elimination": STANDARD_RULES.elimination,
        "turn_seconds": None,
    }

    bots = forms.IntegerField(min_value=1, max_value=MAX_PLAYERS - 1, required=False)
    level = forms.ChoiceField(choices=LEVEL_CHOICES, required=False)
    start_cards = forms.IntegerField(required=False)
    lose_at = forms.IntegerField(max_value=len(DECK), required=False)
    elimination = forms.BooleanField(required=False)
    turn_seconds = forms.IntegerField(required=False)

    def clean(self) -> None:
        """Checked here too, so that someone whose rules are refused is not first made a guest."""
        if self.errors:
            return
        choice = self.choice()
        try:
            check_rules(rules_of(choice), seats=choice["bots"] + 1)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def choice(self) -> dict[str, Any]:
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in (None, "")
        }
        if "turn_seconds" in self.data:
            given["turn_seconds"] = self.cleaned_data["turn_seconds"]  # Blank means off.
        # A browser leaves an unticked box out, so its absence counts only beside the other rules.
        if not {"elimination", "lose_at"} & self.data.keys():
            del given["elimination"]
        return {**self.initial, **given}


def rules_of(choice: dict[str, Any]) -> RuleChanges:
    rules = RuleChanges(**{k: choice[k] for k in ("start_cards", "lose_at", "elimination")})
    # Left unchosen, the clock comes on by itself if a friend joins for the next game.
    if choice["turn_seconds"] is not None:
        rules.turn_seconds = choice["turn_seconds"]
    return rules


class JoinForm(forms.Form):
    code = forms.CharField(
        error_messages={"required": _("Type the room's code, or paste its link.")}
    )
