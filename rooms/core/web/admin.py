from collections.abc import Iterator
from typing import Any

from django.contrib import admin


class FilterWithDefault(admin.SimpleListFilter):
    """Starts on its first choice, where the admin's own filters start on "All"."""

    def value(self) -> str:
        return super().value() or str(self.lookup_choices[0][0])

    def choices(self, changelist: Any) -> Iterator[Any]:
        _all, *choices = super().choices(changelist)
        return iter(choices)
