"""What moderators do to players. Each takes effect on open sockets as it commits."""

from datetime import timedelta
from ipaddress import ip_network
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import hooks
from accounts.lib.refusals import Refusal
from accounts.models import AddressBan, Penalty, Player, Sanction
from accounts.players import moderation_log
from accounts.players.locks import lock_players, lock_with_programs
from accounts.players.players import announce_change, set_name
from accounts.text.names import friendly_name

# The same penalty from the same moderator within this time is a second tap, and is not imposed.
REPEAT_WINDOW = timedelta(minutes=1)


class Terms(NamedTuple):
    moderator: User
    reason: str
    # None is for good.
    length: timedelta | None


@transaction.atomic
def impose(*, player: Player, kind: Sanction.Kind, terms: Terms) -> None:
    if not (locked := lock_players(player).get(player.pk)):
        message = _("%(name)s has just signed in to an account, or been deleted. Look again.")
        raise Refusal("player_gone", message % {"name": player.name}, 409)
    check_may_sanction(terms.moderator, locked)
    if kind == Sanction.Kind.WARNING:
        terms = terms._replace(length=timedelta())
    sanction = _create_once(Sanction, terms, player=locked, kind=kind)
    if sanction is None:
        return
    action = moderation_log.imposing(str(kind.label), sanction)
    moderation_log.record_about(locked, terms.moderator, action)
    if kind == Sanction.Kind.RENAME:
        set_name(player=locked, name=friendly_name())
    elif kind == Sanction.Kind.BAN:
        throw_out(locked)
    else:
        announce_change(locked)


def ban_address(*, address: str, terms: Terms) -> None:
    check_may_ban_address(address)
    with transaction.atomic():
        # An address has no row to lock, so a second tap waits on the moderator's.
        User.objects.select_for_update(no_key=True).get(pk=terms.moderator.pk)
        if ban := _create_once(AddressBan, terms, address=address):
            action = moderation_log.imposing("Address ban", ban)
            moderation_log.record(terms.moderator, action, f"Address ban #{ban.pk}")
    for guest in guests_at(address):  # One at a time, as a whole school may be there.
        with transaction.atomic():
            throw_out(guest)


@transaction.atomic
def lift(*, penalty: Sanction | AddressBan, moderator: User) -> None:
    """One that has ended already is left as it is."""
    if isinstance(penalty, AddressBan):
        if _end(penalty):
            moderation_log.record(moderator, "Lifted: Address ban", f"Address ban #{penalty.pk}")
        return
    for player in lock_players(penalty.player_id).values():
        _check_outranks(moderator, player)
        if _end(penalty):
            moderation_log.record_about(player, moderator, f"Lifted: {penalty.get_kind_display()}")
            announce_change(player)


def throw_out(player: Player) -> None:
    """Close the sockets of a banned player and their programs, and have them leave their tables."""
    for each in lock_with_programs(player):
        announce_change(each)
        for holder in hooks.holders:
            holder.ban(each)


def guests_at(address: str) -> QuerySet[Player]:
    return Player.objects.filter(address=address, user=None, owner=None).order_by("pk")


def check_may_ban_address(address: str) -> None:
    if any(ip_network(address).overlaps(proxy) for proxy in settings.TRUSTED_PROXIES):
        message = (
            f"{address} is this site’s own proxy (BSPOKER_TRUSTED_PROXIES), so a ban on it could "
            "keep every guest out. Have the proxy send each visitor’s address in X-Forwarded-For."
        )
        raise Refusal("is_proxy", message, 409)


def check_is_impartial(moderator: User, player: Player) -> None:
    """A superuser is exempt, as there may be nobody else to ask."""
    if (player.owner or player).user_id == moderator.pk and not moderator.is_superuser:
        raise Refusal("own_case", _("Another moderator must decide on your own case."), 403)


def check_may_sanction(moderator: User, player: Player) -> None:
    if (player.owner or player).user == moderator:
        raise Refusal("own_case", _("You cannot sanction yourself."), 403)
    _check_outranks(moderator, player)


def _check_outranks(moderator: User, player: Player) -> None:
    user = (player.owner or player).user
    if user and (user.is_staff or user.is_superuser) and not moderator.is_superuser:
        message = f"{player.name} is on the staff, whose sanctions only a superuser gives or lifts."
        raise Refusal("is_staff", message, 403)


def _create_once(model: type[Penalty], terms: Terms, **target: Any) -> Penalty | None:
    """None for a second tap."""
    now, (moderator, reason, length) = timezone.now(), terms
    alike = {"moderator": moderator, "reason": reason, "lifted_at": None, **target}
    for earlier in model.objects.filter(created_at__gt=now - REPEAT_WINDOW, **alike):
        if earlier.length == length:
            return None
    until = None if length is None else now + length
    penalty: Penalty = model.objects.create(created_at=now, until=until, **alike)
    return penalty


def _end(penalty: Penalty) -> bool:
    """Of any number of callers at once, at most one gets True."""
    in_force = type(penalty).objects.in_force().filter(pk=penalty.pk)
    return bool(in_force.update(lifted_at=timezone.now()))
