"""Queries that run for every move or every socket, with their SQL written only once.

The ORM takes several times longer to write a short query than the database takes to answer it.
Use these only where a profile asks for them. They send no signals, and call no `save()`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache, wraps
from itertools import count
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from msgspec import json

M = TypeVar("M", bound=Model)
P = ParamSpec("P")


def compiled(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Turns a function that builds a queryset of whole rows into one that fetches them.

    It takes text, numbers, times and short lists of those, by position. `build` is called with
    stand-ins for them, so it must only pass them on to the ORM.
    """

    @cache
    def statement(lengths: tuple[int | None, ...]) -> _Statement[M]:
        slots: Any = map(_Slot, count())
        stand_ins = [next(slots) if n is None else [next(slots) for _ in range(n)] for n in lengths]
        return _Statement(build(*stand_ins))  # type: ignore[arg-type, call-arg]

    @wraps(build)
    def fetch(*arguments: Any) -> list[M]:
        lengths = tuple(len(given) if isinstance(given, list) else None for given in arguments)
        lists = (given if isinstance(given, list) else [given] for given in arguments)
        return statement(lengths).fetch([value for values in lists for value in values])

    return fetch  # type: ignore[return-value]


class _Slot(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]

    def get_group_by_cols(self) -> list[Any]:
        return []

    def __str__(self) -> str:
        # The ORM does this to a list for `relation__in`, and the query would then match nothing.
        raise TypeError("A stand-in was taken for a value. Look lists up by `relation__pk__in`.")


class _Statement(Generic[M]):
    """Django's `ModelIterable`, cut in two: what is the same every time, and what is not.

    It uses parts of the ORM that are not public. The tests list them, and fail if one changes.
    """

    def __init__(self, queryset: QuerySet[M]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        self._compiler, self._converters = compiler, compiler.get_converters(columns)
        self._layout = _Layout(compiler.klass_info, columns, compiler.annotation_col_map)

    def fetch(self, values: list[Any]) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        adapt = connection.ops.adapt_datetimefield_value
        values = [adapt(value) if isinstance(value, datetime) else value for value in values]
        parameters = [values[p.position] if isinstance(p, _Slot) else p for p in self._parameters]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = cursor.fetchall()
        converted = self._compiler.apply_converters(rows, self._converters)
        return [self._layout.build(row) for row in converted]


class _Layout:
    """Which columns make an instance, and which make those that it refers to."""

    def __init__(self, info: Any, columns: list[Any], annotations: dict[str, int]) -> None:
        self._model = info["model"]
        self._indexes = {columns[index].target.attname: index for index in info["select_fields"]}
        self._indexes |= annotations
        self._related = [
            (related["local_setter"], _Layout(related, columns, {}))
            for related in info.get("related_klass_infos", ())
        ]

    def build(self, row: Sequence[Any]) -> Any:
        """Without the model's `__init__`, which would take most of the time."""
        if row[self._indexes[self._model._meta.pk.attname]] is None:
            return None
        instance = self._model.__new__(self._model)
        instance.__dict__ = {name: row[index] for name, index in self._indexes.items()}
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        for set_related, layout in self._related:
            set_related(instance, layout.build(row))
        return instance


def write(
    *, new: Iterable[Model] = (), changed: Iterable[tuple[Model, Sequence[str]]] = ()
) -> None:
    """Store new rows, whose ids are not read back, and the named fields of changed ones."""
    alike: defaultdict[tuple[type[Model], tuple[str, ...]], list[Model]] = defaultdict(list)
    for row, names in [*((row, ()) for row in new), *(each for each in changed if each[1])]:
        alike[type(row), tuple(names)].append(row)
    connection = connections[DEFAULT_DB_ALIAS]
    script: list[str] = []
    values: list[Any] = []
    with connection.cursor() as cursor:
        for (model, names), rows in alike.items():
            for_one, for_all, fields = _writing(model, names)
            if connection.vendor == "postgresql":
                # As JSON, since quoting each value is far slower.
                table = [{f.column: vars(row)[f.attname] for f in fields} for row in rows]
                script.append(for_all)
                values += [json.encode(table).decode(), *([[r.pk for r in rows]] if names else [])]
                continue
            for row in rows:
                prepared = [f.get_db_prep_save(vars(row)[f.attname], connection) for f in fields]
                cursor.execute(for_one, prepared)
        if script:
            cursor.execute("; ".join(script), values)


@cache
def _writing(model: Any, names: tuple[str, ...]) -> tuple[str, str, Sequence[Any]]:
    """SQL for one row, SQL for a JSON list of rows, and their fields. With no names, it inserts."""
    meta = model._meta
    table, key = f'"{meta.db_table}"', f'"{meta.pk.column}"'
    given = f"json_populate_recordset(NULL::{table}, %s) AS given"
    fields = [*map(meta.get_field, names)] or [f for f in meta.fields if f is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    values = ", ".join(f'given."{field.column}"' for field in fields)
    if not names:
        insert = f"INSERT INTO {table} ({columns})"
        return f"{insert} VALUES ({slots})", f"{insert} SELECT {values} FROM {given}", fields
    update = f"UPDATE {table} SET ({columns}) ="
    # Given the keys, the planner uses their index. It would take the JSON to hold 100 rows.
    rows = f"{table}.{key} = given.{key} AND {table}.{key} = ANY(%s)"
    for_all = f"{update} ROW({values}) FROM {given} WHERE {rows}"
    return f"{update} ({slots}) WHERE {key} = %s", for_all, [*fields, meta.pk]
