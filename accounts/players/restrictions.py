"""Whether a player may play and chat, and what the moderators have to tell them."""

from collections.abc import Collection
from datetime import UTC, datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.lookups import Lookup
from accounts.lib.refusals import Refusal
from accounts.models import AddressBan, Penalty, Player, Sanction
from accounts.text.moments import written

_FOR_GOOD = datetime.max.replace(tzinfo=UTC)

unlifted_sanctions = Lookup(Sanction.objects.filter(lifted_at=None).order_by("pk"), "player")
unlifted_bans = Lookup(AddressBan.objects.filter(lifted_at=None).order_by("-until"), "address")


def check_may_play(player: Player, address: str) -> None:
    if ban := longest_in_force(player, Sanction.Kind.BAN):
        raise Refusal("banned", explain(ban), 403)
    if not player.has_account:
        check_address(address)


def check_address(address: str) -> None:
    if bans := [ban for ban in unlifted_bans(address) if ban.is_in_force]:
        message = _(
            "Guests from your network address are blocked %(until)s. Reason: %(reason)s "
            "If you have an account, you can sign in and play."
        )
        raise Refusal("banned", message % _details(bans[0]), 403)


def check_may_chat(player: Player) -> None:
    if mute := longest_in_force(player, Sanction.Kind.MUTE):
        raise Refusal("muted", explain(mute), 403)


def check_may_rename(player: Player) -> None:
    if sanction := longest_in_force(player, Sanction.Kind.RENAME):
        raise Refusal("name_locked", explain(sanction), 403)


def check_may_start_afresh(signed_out: Player) -> None:
    """Signing out, to come back as a new guest or account, is no way out of a sanction."""
    if sanction := gravest_in_force(signed_out):
        message = explain(sanction)
        if sanction.kind != Sanction.Kind.BAN:
            way_on = _(
                "While that lasts, this browser gets no new guest or account. Sign in to play."
            )
            message = f"{message} {way_on}"
        raise Refusal("banned", message, 403)


def untold(player: Player, *, also_told_since: datetime | None = None) -> list[Sanction]:
    """The sanctions that the player has yet to be shown."""
    return [
        sanction
        for sanction in unlifted_sanctions(player.pk)
        if _is_worth_telling(sanction)
        and (sanction.told_at is None or (also_told_since and sanction.told_at >= also_told_since))
    ]


def tell(
    player: Player, *, also_told_since: datetime | None = None, skip: Collection[int] = ()
) -> list[Sanction]:
    """Gives the `untold` sanctions, and notes that they have been told."""
    due = [each for each in untold(player, also_told_since=also_told_since) if each.pk not in skip]
    Sanction.objects.filter(pk__in=[each.pk for each in due]).update(told_at=timezone.now())
    return due


def lifted_among(sanction_ids: Collection[int]) -> list[Sanction]:
    return list(Sanction.objects.filter(pk__in=sanction_ids).exclude(lifted_at=None))


def explain(sanction: Sanction) -> str:
    if sanction.kind == Sanction.Kind.RENAME and not sanction.is_in_force:
        return _("A moderator has changed your name. Reason: %(reason)s") % _details(sanction)
    messages: dict[str, str] = {
        Sanction.Kind.WARNING: _("A moderator has warned you. Reason: %(reason)s"),
        Sanction.Kind.RENAME: _(
            "A moderator has changed your name, and locked it %(until)s. Reason: %(reason)s"
        ),
        Sanction.Kind.MUTE: _("You are muted %(until)s. Reason: %(reason)s"),
        Sanction.Kind.BAN: _("You are banned %(until)s. Reason: %(reason)s"),
    }
    return messages[sanction.kind] % _details(sanction)


def longest_in_force(player: Player, kind: Sanction.Kind) -> Sanction | None:
    """A program account answers to its owner's sanctions too."""
    liable = filter(None, [player.pk, player.owner_id])
    unlifted = [each for player_id in liable for each in unlifted_sanctions(player_id)]
    in_force = [each for each in unlifted if each.kind == kind and each.is_in_force]
    return max(in_force, key=lambda sanction: sanction.until or _FOR_GOOD, default=None)


def gravest_in_force(player: Player) -> Sanction | None:
    kinds = (Sanction.Kind.BAN, Sanction.Kind.MUTE, Sanction.Kind.RENAME)
    return next(filter(None, (longest_in_force(player, kind) for kind in kinds)), None)


def _is_worth_telling(sanction: Sanction) -> bool:
    if sanction.kind == Sanction.Kind.MUTE:
        return sanction.is_in_force
    # A banned player is told by the refusal of whatever they try.
    return sanction.kind != Sanction.Kind.BAN


def _details(penalty: Penalty) -> dict[str, str]:
    until = _("for good")
    if penalty.until:
        until = _("until %(time)s") % {"time": written(penalty.until)}
    reason = penalty.reason
    return {"until": until, "reason": f"{reason}." if reason[-1:].isalnum() else reason}
