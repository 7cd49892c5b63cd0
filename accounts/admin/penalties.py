from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import RecordAdmin, moderator_of
from accounts.admin.players import PlayerFilter
from accounts.models import AddressBan, Penalty, Sanction
from accounts.players import sanctions


class InForceFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "in_force"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("yes", gettext("In force"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.in_force() if self.value() else queryset


class PenaltyAdmin(RecordAdmin[Any]):
    actions = ["lift"]
    ordering = ["-pk"]

    def has_lift_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"accounts.change_{self.opts.model_name}")

    @admin.display(boolean=True)
    def in_force(self, penalty: Penalty) -> bool:
        return penalty.is_in_force

    @admin.action(description=_("Lift"), permissions=["lift"])
    def lift(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for penalty in queryset:
            with self.showing_refusal(request):
                sanctions.lift(penalty=penalty, moderator=moderator_of(request))
                self.message_user(request, gettext("No longer in force: %s") % penalty)


@admin.register(Sanction)
class SanctionAdmin(PenaltyAdmin):
    list_display = ["player", "kind", "reason", "in_force", "until", "moderator", "created_at"]
    list_filter = [InForceFilter, "kind", PlayerFilter]
    list_select_related = ["player", "moderator"]
    search_fields = ["player__name", "reason"]


@admin.register(AddressBan)
class AddressBanAdmin(PenaltyAdmin):
    list_display = ["address", "reason", "in_force", "until", "moderator", "created_at"]
    list_filter = [InForceFilter]
    list_select_related = ["moderator"]
    search_fields = ["address", "reason"]
