"""Warn, rename, mute and ban, as one-step actions on anything that points to a player."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ModelT, RecordAdmin
from accounts.admin.terms import SanctionForm, chosen_terms
from accounts.lib.refusals import Refusal
from accounts.models import Player, Sanction
from accounts.players import sanctions


class SanctioningAdmin(RecordAdmin[ModelT]):
    action_form = SanctionForm
    actions = ["warn", "rename", "mute", "ban", "ban_address"]
    change_form_template = "admin/sanction_form.html"

    # What a kind of row provides

    def player_of(self, row: ModelT) -> Player | None:
        """None if they have been deleted."""
        raise NotImplementedError

    def address_of(self, row: ModelT) -> str:
        player = self.player_of(row)
        return player.address if player else ""

    def note_sanction(self, request: HttpRequest, row: ModelT, kind: str) -> None:
        """A sanction has reached this row's player."""

    def has_led_to_ban(self, row: ModelT) -> bool:
        return False

    # The actions

    def has_sanction_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_sanction")

    def has_ban_address_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_addressban")

    @admin.action(description=_("Warn"), permissions=["sanction"])
    def warn(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> None:
        self._impose(request, queryset, Sanction.Kind.WARNING)

    @admin.action(description=_("Rename"), permissions=["sanction"])
    def rename(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> None:
        self._impose(request, queryset, Sanction.Kind.RENAME)

    @admin.action(description=_("Mute"), permissions=["sanction"])
    def mute(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> None:
        self._impose(request, queryset, Sanction.Kind.MUTE)

    @admin.action(description=_("Ban"), permissions=["sanction"])
    def ban(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> None:
        self._impose(request, queryset, Sanction.Kind.BAN)

    @admin.action(description=_("Ban address…"), permissions=["ban_address"])
    def ban_address(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> HttpResponse | None:
        terms = chosen_terms(request)
        known = {row: address for row in queryset if (address := self.address_of(row))}
        addresses = sorted(set(known.values()))
        try:
            for player in filter(None, map(self.player_of, queryset)):
                sanctions.check_may_sanction(terms.moderator, player)
            for address in addresses:
                sanctions.check_may_ban_address(address)
        except Refusal as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
            return None
        if not known and any(map(self.has_led_to_ban, queryset)):
            self.message_user(request, gettext("Banned already."))
        elif terms.length is None or not known:
            message = gettext("An address ban needs an end, and a player whose address is known.")
            self.message_user(request, message, messages.ERROR)
        elif "confirmed" not in request.POST:
            self._warn_of_spared(request, known)
            return self._confirm_address_ban(request, addresses)
        else:
            for address in addresses:
                sanctions.ban_address(address=address, terms=terms)
            self.message_user(request, gettext("Address ban: %s") % ", ".join(addresses))
            self._warn_of_spared(request, known)
            for row in known:
                if not self._account_of(row):
                    self.note_sanction(request, row, Sanction.Kind.BAN)
        return None

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """A row's own page has a button for each of the list's actions."""
        context = {
            "sanction_form": SanctionForm(),
            "sanction_actions": self.get_action_choices(request, []),
        }
        return super().change_view(request, object_id, form_url, context | (extra_context or {}))

    def _impose(self, request: HttpRequest, rows: QuerySet[ModelT], kind: Sanction.Kind) -> None:
        names: dict[int, str] = {}
        for row in rows:
            with self.showing_refusal(request):
                player = self.player_of(row)
                if player is None:
                    raise _deleted_player()
                # Several rows may point to one player, who is then sanctioned once.
                sanctions.impose(player=player, kind=kind, terms=chosen_terms(request))
                self.note_sanction(request, row, kind)
                names.setdefault(player.pk, player.name)
        if names:
            self.message_user(request, f"{kind.label}: {', '.join(names.values())}")

    def _account_of(self, row: ModelT) -> Player | None:
        player = self.player_of(row)
        return player if player and player.has_account else None

    def _warn_of_spared(self, request: HttpRequest, rows: Iterable[ModelT]) -> None:
        message = gettext("%s has an account, which an address ban does not stop. Only Ban does.")
        for player in dict.fromkeys(filter(None, map(self._account_of, rows))):
            self.message_user(request, message % player.name, messages.WARNING)

    def _confirm_address_ban(self, request: HttpRequest, addresses: list[str]) -> HttpResponse:
        context = self.admin_site.each_context(request) | {
            "title": gettext("Ban an address?"),
            "guests": {address: sanctions.guests_at(address).count() for address in addresses},
            "repeated": [(k, v) for k, values in request.POST.lists() for v in values],
        }
        return TemplateResponse(request, "admin/confirm_address_ban.html", context)


def _deleted_player() -> Refusal:
    message = gettext(
        "That player has been deleted, so nothing was done. While a report on them is open, "
        "you can still ban their address."
    )
    return Refusal("player_gone", message, 409)
