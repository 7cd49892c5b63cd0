"""What the moderation pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django.forms.widgets import Script
from django.http import HttpRequest

from accounts.admin.times import in_readers_zone
from accounts.lib.refusals import Refusal
from accounts.models import Player
from accounts.players import moderation_log

ModelT = TypeVar("ModelT", bound=Model)


def moderator_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


class LoggedAdmin(admin.ModelAdmin[ModelT]):
    """Edits made through the admin's own forms go in the moderation log too."""

    def player_named_by(self, obj: ModelT) -> Player | None:
        return None

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self.log(request, "Added", obj)
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        entry = super().log_change(request, obj, message)
        self.log(request, entry.get_change_message(), obj)
        return entry

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> Any:
        for obj in queryset:
            self.log(request, "Deleted", obj)
        return super().log_deletions(request, queryset)

    def log(self, request: HttpRequest, action: str, obj: ModelT) -> None:
        target, player = f"{self.opts.verbose_name}: {obj}", self.player_named_by(obj)
        moderation_log.record(moderator_of(request), action, target, naming=player)


class RecordAdmin(admin.ModelAdmin[ModelT]):
    """Rows that can be searched and acted on, but that nobody edits: not even a superuser."""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    # Fields that a link may filter by, besides those of `list_filter`.
    link_filters: tuple[str, ...] = ()

    class Media:
        css = {"all": ["css/admin.css"]}
        js = (Script("js/local-times.js", type="module"),)

    def get_list_display(self, request: HttpRequest) -> Any:
        return [in_readers_zone(self.model, name) for name in super().get_list_display(request)]

    def get_fields(self, request: HttpRequest, obj: ModelT | None = None) -> Any:
        return [in_readers_zone(self.model, name) for name in super().get_fields(request, obj)]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: ModelT | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: ModelT | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """By default any column can be filtered by in the URL, which would let cards be guessed."""
        names = [getattr(entry, "parameter_name", entry) for entry in self.list_filter]
        field, _, comparison = lookup.partition("__")
        is_plain = comparison in ("", "exact", "id__exact", "gte", "lt", "isnull", "isempty")
        return is_plain and field in (*names, *self.link_filters)

    def response_action(self, request: HttpRequest, queryset: QuerySet[ModelT]) -> Any:
        """Ticked rows are found outside the list's filter too, where a first tap may put them."""
        if request.POST.get("select_across", "0") == "0":
            queryset = self.get_queryset(request).order_by("pk")
        if isinstance(self.list_select_related, list):  # Read later, a player might be gone.
            queryset = queryset.select_related(*self.list_select_related)
        return super().response_action(request, queryset)

    @contextmanager
    def showing_refusal(self, request: HttpRequest) -> Iterator[None]:
        """So that an action goes on to its other rows."""
        try:
            yield
        except Refusal as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
