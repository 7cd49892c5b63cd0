from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from rooms.core.models import Room


class ListedFilter(admin.SimpleListFilter):
    title = parameter_name = "listed"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("yes", "Yes"), ("no", "No")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Room]) -> QuerySet[Room]:
        return queryset.filter(listing__isnull=self.value() == "no") if self.value() else queryset
