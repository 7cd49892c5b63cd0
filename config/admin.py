"""The Site settings page."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import flatten_fieldsets
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import LoggedAdmin
from accounts.lib.refusals import Refusal
from accounts.models import SiteSettings
from accounts.text.text import clean_prose
from game.rules import PRESETS
from game.wording import in_words


def preset_choices() -> list[tuple[str, str]]:
    return [(key, in_words(preset.name)) for key, preset in PRESETS.items()]


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True  # So `changed_data` goes by what the page showed.

    def clean_name(self) -> str:
        return self._one_line("name")

    def clean_welcome(self) -> str:
        return self._one_line("welcome")

    def _one_line(self, field: str) -> str:
        """A line break in the name would stop all mail, as the name is in its headers."""
        text = self.cleaned_data[field]
        try:
            return text and clean_prose(text, most=len(text), code=f"invalid_{field}")
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


@admin.register(SiteSettings)
class SiteSettingsAdmin(LoggedAdmin[SiteSettings]):
    """A moderator may post the notice. The rest is the operator's."""

    form = SiteSettingsForm
    formfield_overrides = {models.URLField: {"assume_scheme": "https", "widget": forms.TextInput}}
    fieldsets = [
        (None, {"fields": ["notice"]}),
        (_("Your site"), {"fields": ["name", "welcome", "community_url", "default_preset"]}),
        (_("Features"), {"fields": ["sign_up", "quick_match", "list_rooms"]}),
        (_("The contact and privacy page"), {"fields": ["contact", "privacy"]}),
    ]

    class Media:
        css = {"all": ["css/admin.css"]}

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "default_preset":
            hint = _("For Create room, and a first game with bots. Quick match stays standard.")
            return forms.ChoiceField(choices=preset_choices, help_text=hint)
        return super().formfield_for_dbfield(db_field, request, **options)

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        """Someone else may have changed the other fields since this form was opened."""
        obj.save(update_fields=form.changed_data)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request) or request.user.has_perm(
            "accounts.post_notice"
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if super().has_change_permission(request):
            return []
        return [str(field) for field in flatten_fieldsets(self.fieldsets) if field != "notice"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        only_row, _is_new = SiteSettings.objects.get_or_create(pk=1)
        return redirect("admin:accounts_sitesettings_change", only_row.pk)
