"""Queries that are composed once and then only run. Composing one costs Django more than running it.

This leans on Django's compiler, which is not public, so a test compares every such query with the plain one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import count
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, Model, QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    ValuesListIterable,
    get_related_populators,
)

Given = ParamSpec("Given")
Found = TypeVar("Found")

_MOST_PARAMETERS = 999
_FIELDS: dict[type, "models.Field[Any, Any]"] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    datetime: models.DateTimeField(),
}


class _Place(int):
    """Among a statement's parameters, one that is filled in at each run."""


class _Blank(Expression):
    """Stands for an argument while the query is composed. `places` say where its values will be."""

    def __init__(self, places: list[int], kind: type) -> None:
        super().__init__(_FIELDS[kind])
        self.places = places

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return ", ".join("%s" for _ in self.places), [_Place(each) for each in self.places]


@dataclass(frozen=True)
class _Statement:
    sql: str
    params: Sequence[Any]
    read: Callable[[Iterable[Sequence[Any]]], Iterable[Any]]

    def run(self, values: Sequence[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        adapt = connection.ops.adapt_datetimefield_value
        filled = (values[each] if type(each) is _Place else each for each in self.params)
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [adapt(each) if type(each) is datetime else each for each in filled])
            return list(self.read(cursor.fetchall()))


class Prepared(Generic[Given, Found]):
    every: ClassVar[list["Prepared[..., Any]"]] = []

    def __init__(self, query: Callable[Given, QuerySet[Any, Found]]) -> None:
        self.query, self._composed = query, lru_cache(maxsize=128)(self._compose)
        self.every.append(self)

    def __call__(self, *args: Given.args, **kwargs: Given.kwargs) -> list[Found]:
        values = [each for arg in args if type(arg) is not bool for each in _spread(arg)]
        if kwargs or not all(map(_fits, values)):
            return list(self.query(*args, **kwargs))
        statement = self._composed(*map(_shape, args))
        return statement.run(values) if statement else []

    def _compose(self, *shapes: Any) -> _Statement | None:
        places = count()
        return _statement(self.query(*(_blank(shape, places) for shape in shapes)))  # type: ignore[call-arg]


def prepared(query: Callable[Given, QuerySet[Any, Found]]) -> Prepared[Given, Found]:
    """`query` must depend on its arguments alone: bools to branch on, and values or lists to filter by.

    It selects rows or a `values_list`. Any value but a plain int, str or datetime runs the plain query.
    """
    return Prepared(query)


def update_row(model: type[Model], pk: int, columns: Mapping[str, Any]) -> int:
    """`filter(pk=pk).update(**columns)`, for plain values. Returns how many rows there were."""
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    quote = connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if field.attname in columns]
    settings = ", ".join(f"{quote(str(field.column))} = %s" for field in fields)
    values = [field.get_db_prep_save(columns[field.attname], connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {quote(meta.db_table)} SET {settings} WHERE id = %s", [*values, pk])
        return int(cursor.rowcount)


def insert_rows(model: type[Model], names: Sequence[str], rows: Sequence[Sequence[int | str]]) -> None:
    """`bulk_create` without the instances, for tables that hold only numbers and text."""
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    quote = connection.ops.quote_name
    start = f"INSERT INTO {quote(meta.db_table)} ({', '.join(map(quote, names))}) VALUES "
    blanks, size = f"({', '.join('%s' for _ in names)})", _MOST_PARAMETERS // len(names)
    with connection.cursor() as cursor:
        for first in range(0, len(rows), size):
            batch = rows[first : first + size]
            cursor.execute(start + ", ".join(blanks for _ in batch), [each for row in batch for each in row])


def _spread(arg: Any) -> list[Any]:
    return arg if type(arg) is list else [arg]


def _fits(value: Any) -> bool:
    return abs(value) <= models.BigIntegerField.MAX_BIGINT if type(value) is int else type(value) in _FIELDS


def _shape(arg: Any) -> Any:
    return arg if type(arg) is bool else tuple(map(type, arg)) if type(arg) is list else type(arg)


def _blank(shape: Any, places: Iterator[int]) -> Any:
    if isinstance(shape, tuple):
        return _Blank([next(places) for _ in shape], shape[0]) if shape else []
    return shape if isinstance(shape, bool) else _Blank([next(places)], shape)


def _statement(rows: Any) -> _Statement | None:
    """None if it can match nothing."""
    compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
    try:
        sql, params = compiler.as_sql()
    except EmptyResultSet:
        return None
    converters = compiler.get_converters([column for column, *_ in compiler.select])
    for place, (_, column) in converters.items():
        if isinstance(column.output_field, models.JSONField):
            converters[place] = [_from_json], column
    build = _BUILDERS[rows._iterable_class](compiler)
    return _Statement(sql, params, lambda found: map(build, compiler.apply_converters(found, converters)))


def _from_json(text: str | None, column: Any, connection: Any) -> Any:
    """Most JSON columns of most rows are empty."""
    if text == "[]":
        return []
    return {} if text == "{}" else column.output_field.from_db_value(text, column, connection)


def _instances(compiler: Any) -> Callable[[Sequence[Any]], Model]:
    info = compiler.klass_info
    own = slice(info["select_fields"][0], info["select_fields"][-1] + 1)
    names = [column.target.attname for column, *_ in compiler.select[own]]
    related = get_related_populators(info, compiler.select, DEFAULT_DB_ALIAS)

    def build(values: Sequence[Any]) -> Model:
        row: Model = info["model"].from_db(DEFAULT_DB_ALIAS, names, values[own])
        for each in related:
            each.populate(values, row)
        for name, place in compiler.annotation_col_map.items():
            setattr(row, name, values[place])
        return row

    return build


_BUILDERS: dict[type, Callable[[Any], Callable[[Sequence[Any]], Any]]] = {
    ModelIterable: _instances,
    ValuesListIterable: lambda compiler: tuple,
    FlatValuesListIterable: lambda compiler: lambda values: values[0],
}
