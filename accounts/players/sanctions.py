"""What moderators do to players. Each takes effect on open sockets as it commits."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import hooks
from accounts.models import AddressBan, ModerationEntry, Penalty, Player, Sanction
from accounts.players.players import announce_change, set_name
from accounts.text.names import friendly_name


@transaction.atomic
def impose(
    *, player: Player, kind: Sanction.Kind, reason: str, length: timedelta | None, moderator: User
) -> Sanction:
    """A `length` of None is for good."""
    now = timezone.now()
    until = now if kind == Sanction.Kind.WARNING else now + length if length else None
    sanction = Sanction.objects.create(
        player=player, kind=kind, reason=reason, until=until, moderator=moderator
    )
    log(moderator, f"{kind.label} ({_span(sanction)}): {reason}", describe(player))
    if kind == Sanction.Kind.RENAME:
        set_name(player=player, name=friendly_name())
    elif kind == Sanction.Kind.BAN:
        _throw_out(player)
    else:
        announce_change(player)
    return sanction


@transaction.atomic
def ban_address(*, address: str, reason: str, length: timedelta, moderator: User) -> AddressBan:
    ban = AddressBan.objects.create(
        address=address, reason=reason, until=timezone.now() + length, moderator=moderator
    )
    log(moderator, f"Address ban ({_span(ban)}): {reason}", f"Address ban #{ban.pk}")
    for guest in guests_at(address):
        _throw_out(guest)
    return ban


@transaction.atomic
def lift(*, penalty: Penalty, moderator: User) -> None:
    penalty.lifted_at = timezone.now()
    penalty.save(update_fields=["lifted_at"])
    if isinstance(penalty, Sanction):
        log(moderator, f"Lifted: {penalty.get_kind_display()}", describe(penalty.player))
    else:
        log(moderator, "Lifted: Address ban", f"Address ban #{penalty.pk}")


def guests_at(address: str) -> QuerySet[Player]:
    return Player.objects.filter(address=address, user=None).order_by("pk")


def log(moderator: User, action: str, target: str) -> None:
    ModerationEntry.objects.create(moderator=moderator.get_username(), action=action, target=target)


def describe(player: Player) -> str:
    return f"{player.name} (player #{player.pk})"


def _throw_out(player: Player) -> None:
    announce_change(player)
    for holder in hooks.holders:
        holder.ban(player)


def _span(penalty: Penalty) -> str:
    return f"until {penalty.until:%Y-%m-%d %H:%M} UTC" if penalty.until else "for good"
