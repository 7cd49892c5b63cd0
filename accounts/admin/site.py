from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import LoggedAdmin, RecordAdmin
from accounts.models import BlockedWord, ModerationEntry, SiteSettings


class BlockedWordForm(forms.ModelForm[BlockedWord]):
    def validate_unique(self) -> None:
        """To add a word that is there already, as a second tap does, is no mistake."""
        if self.instance.pk:
            super().validate_unique()


@admin.register(BlockedWord)
class BlockedWordAdmin(LoggedAdmin[BlockedWord]):
    form = BlockedWordForm
    search_fields = ["word"]

    def save_model(self, request: HttpRequest, obj: BlockedWord, form: Any, change: bool) -> None:
        if change:
            obj.save()
        else:
            obj.pk = BlockedWord.objects.get_or_create(word=obj.word)[0].pk


@admin.register(ModerationEntry)
class ModerationEntryAdmin(RecordAdmin[ModerationEntry]):
    list_display = ["at", "moderator", "action", "target"]
    list_filter = ["at", "moderator"]
    search_fields = ["action", "target"]
    fields = ["at", "moderator", "action", "target"]
    ordering = ["-pk"]


@admin.register(SiteSettings)
class SiteSettingsAdmin(LoggedAdmin[SiteSettings]):
    """A moderator may post the notice. The rest is the operator's."""

    fieldsets = [
        (None, {"fields": ["notice"]}),
        (_("Features"), {"fields": ["sign_up", "quick_match"]}),
        (_("The contact and privacy page"), {"fields": ["contact", "privacy"]}),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request) or request.user.has_perm(
            "accounts.post_notice"
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        is_operator = super().has_change_permission(request)
        return [] if is_operator else ["sign_up", "quick_match", "contact", "privacy"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        only_row, _is_new = SiteSettings.objects.get_or_create(pk=1)
        return redirect("admin:accounts_sitesettings_change", only_row.pk)
