"""Rows found by one field's value, which can be read ahead for many values in one query.

After a restart every player is recognised anew, by code that is written for one at a time.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import local
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet

from accounts.lib.compiled_queries import compiled

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    def __init__(self, rows: QuerySet[M], by: str) -> None:
        field: Any = rows.model._meta.get_field(by)
        among = f"{by}__pk__in" if field.is_relation else f"{by}__in"
        self._attribute = field.attname
        self._fetch = compiled(lambda values: rows.filter(**{among: values}))
        self._thread = local()

    def __call__(self, value: str | int) -> list[M]:
        known: dict[str | int, list[M]] = getattr(self._thread, "known", {})
        return known[value] if value in known else self._fetch([value])

    @contextmanager
    def read_ahead(self, values: Iterable[str | int]) -> Iterator[list[M]]:
        """Gives those values' rows, which this thread does not read again within the block."""
        known: dict[str | int, list[M]] = {value: [] for value in values}
        rows = self._fetch(list(known)) if known else []
        for row in rows:
            known[getattr(row, self._attribute)].append(row)
        self._thread.known = known
        try:
            yield rows
        finally:
            del self._thread.known
