from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from accounts.admin.base import LoggedAdmin, RecordAdmin
from accounts.models import BlockedWord, ModerationEntry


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
    list_display = ["at", "by", "action", "target"]
    list_filter = ["at", ("moderator", admin.RelatedOnlyFieldListFilter)]
    link_filters = ("moderator",)
    list_select_related = ["moderator"]
    search_fields = ["action", "target"]
    fields = ["at", "by", "action", "target"]
    ordering = ["-pk"]
