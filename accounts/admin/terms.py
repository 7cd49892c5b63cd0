"""The length and the reason that a moderator gives with a sanction."""

from datetime import timedelta

from django import forms
from django.contrib.admin.helpers import ActionForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import moderator_of
from accounts.players import sanctions

LENGTHS = {
    "hour": (_("1 hour"), timedelta(hours=1)),
    "day": (_("1 day"), timedelta(days=1)),
    "week": (_("1 week"), timedelta(weeks=1)),
    "month": (_("30 days"), timedelta(days=30)),
    "forever": (_("for good"), None),
}
DEFAULT_LENGTH = "day"
DEFAULT_REASON = _("Breaking the site's rules")


class SanctionForm(ActionForm):
    length = forms.ChoiceField(
        label=_("For:"),
        choices=[(key, label) for key, (label, _length) in LENGTHS.items()],
        initial=DEFAULT_LENGTH,
        required=False,
    )
    reason = forms.CharField(
        label=_("Reason, shown to the player:"),
        max_length=300,
        required=False,
        widget=forms.TextInput(attrs={"placeholder": DEFAULT_REASON, "size": 40}),
    )


def chosen_terms(request: HttpRequest) -> sanctions.Terms:
    """The admin has validated these against `SanctionForm` by the time that an action runs."""
    reason = request.POST.get("reason", "").strip() or str(DEFAULT_REASON)
    _label, length = LENGTHS[request.POST.get("length") or DEFAULT_LENGTH]
    return sanctions.Terms(moderator_of(request), reason, length)
