"""Whether a player may play and chat, and what the moderators have to tell them."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import F, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import AddressBan, Penalty, Player, Sanction
from accounts.refusals import Refusal


def check_may_play(player: Player | None, address: str) -> None:
    """`None` stands for someone about to become a guest."""
    if player and (ban := _longest(player, Sanction.Kind.BAN)):
        raise Refusal("banned", explain(ban), 403)
    if player is None or player.user_id is None:
        check_address(address)


def check_address(address: str) -> None:
    if ban := AddressBan.objects.in_force().filter(address=address).order_by("-until").first():
        message = _(
            "Guests from your network address are blocked %(until)s. Reason: %(reason)s "
            "If you have an account, you can log in and play."
        )
        raise Refusal("banned", message % _details(ban), 403)


def check_may_chat(player: Player) -> None:
    if mute := _longest(player, Sanction.Kind.MUTE):
        raise Refusal("muted", explain(mute), 403)


def check_may_rename(player: Player) -> None:
    if sanction := _longest(player, Sanction.Kind.RENAME):
        raise Refusal("name_locked", explain(sanction), 403)


def tell(
    player: Player, *, also_told_since: datetime | None = None, skip: Collection[int] = ()
) -> list[Sanction]:
    """The sanctions that the player has yet to be shown. A ban needs no telling: it refuses."""
    now = timezone.now()
    untold = Q(told_at=None) | (Q(told_at__gte=also_told_since) if also_told_since else Q())
    due = player.sanctions.filter(untold, lifted_at=None).exclude(kind=Sanction.Kind.BAN)
    sanctions = list(due.exclude(pk__in=skip).order_by("pk"))
    Sanction.objects.filter(pk__in=[sanction.pk for sanction in sanctions]).update(told_at=now)
    return sanctions


def explain(sanction: Sanction) -> str:
    messages: dict[str, str] = {
        Sanction.Kind.WARNING: _("A moderator has warned you. Reason: %(reason)s"),
        Sanction.Kind.RENAME: _(
            "A moderator has changed your name, and locked it %(until)s. Reason: %(reason)s"
        ),
        Sanction.Kind.MUTE: _("You are muted %(until)s. Reason: %(reason)s"),
        Sanction.Kind.BAN: _("You are banned %(until)s. Reason: %(reason)s"),
    }
    return messages[sanction.kind] % _details(sanction)


def _longest(player: Player, kind: Sanction.Kind) -> Sanction | None:
    in_force = Sanction.objects.in_force().filter(player=player, kind=kind)
    return in_force.order_by(F("until").desc(nulls_first=True)).first()


def _details(penalty: Penalty) -> dict[str, str]:
    until = _("for good")
    if penalty.until:
        until = _("until %(time)s UTC") % {"time": date_format(penalty.until, "j F Y, H:i")}
    reason = penalty.reason
    return {"until": until, "reason": f"{reason}." if reason[-1:].isalnum() else reason}
