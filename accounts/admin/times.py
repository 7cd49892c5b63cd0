"""The admin's own form of a time names no zone, and cannot be rewritten in the moderator's."""

from functools import cache
from typing import Any

from django.contrib import admin
from django.db.models import DateTimeField, Model

from accounts.text.moments import written


def in_readers_zone(model: type[Model], name: Any) -> Any:
    """Takes an entry of `list_display` or `fields`, and changes only a time's."""
    return _column(model, name) if isinstance(name, str) else name


@cache
def _column(model: type[Model], name: str) -> Any:
    field = next((each for each in model._meta.fields if each.name == name), None)
    if not isinstance(field, DateTimeField):
        return name

    @admin.display(description=field.verbose_name, ordering=name)
    def show(row: Model) -> str:
        moment = getattr(row, name)
        return written(moment) if moment else "-"

    show.__name__ = name
    return show
