"""Users and groups: for superusers, who appoint moderators and rescue locked-out accounts."""

from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import LoggedAdmin, moderator_of
from accounts.admin.user_form import UserForm
from accounts.auth import reset_links
from accounts.auth.identity import player_of
from accounts.models import Player
from accounts.players.deletion import delete_player

admin.site.unregister([User, Group])


@admin.register(Group)
class GroupAdmin(LoggedAdmin[Group], auth_admin.GroupAdmin):
    pass


@admin.register(User)
class UserAdmin(LoggedAdmin[User], auth_admin.UserAdmin[User]):
    actions = ["make_moderator", "issue_reset_link", "turn_off_two_factor"]
    form = UserForm
    show_full_result_count = False

    def player_named_by(self, obj: User) -> Player:
        return player_of(obj)

    def has_superuser_permission(self, request: HttpRequest) -> bool:
        return moderator_of(request).is_superuser

    @admin.action(description=_("Make moderator"), permissions=["superuser"])
    def make_moderator(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            user.is_staff = True
            user.save(update_fields=["is_staff"])
            user.groups.add(Group.objects.get(name="Moderators"))
        self._record(request, "Made moderator", queryset)

    @admin.action(description=_("Issue a one-time password reset link"), permissions=["superuser"])
    def issue_reset_link(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse:
        self._record(request, "Issued a reset link", queryset)
        context = self.admin_site.each_context(request) | {
            "title": gettext("Password reset links"),
            "links": {user: reset_links.link_for(user) for user in queryset},
        }
        return TemplateResponse(request, "admin/reset_links.html", context)

    @admin.action(description=_("Turn off two-factor authentication"), permissions=["superuser"])
    def turn_off_two_factor(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        Authenticator.objects.filter(user__in=queryset).delete()
        self._record(request, "Turned off two-factor authentication", queryset)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_player(player_of(obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)

    def _record(self, request: HttpRequest, action: str, users: QuerySet[User]) -> None:
        for user in users:
            self.log(request, action, user)
            self.message_user(request, f"{action}: {user}")
