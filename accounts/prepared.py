"""Queries that are composed once and then only run. Composing one costs Django more than running it.

This leans on Django's compiler, which is not public, so a test compares every such query with the plain one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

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


def prepared(query: Callable[Given, QuerySet[Any, Found]]) -> Callable[Given, list[Found]]:
    """`query` must depend on its arguments alone: bools to branch on, and values or lists to filter by.

    It selects rows or a `values_list`. Any value but a plain int, str or datetime runs the plain query.
    """

    @lru_cache(maxsize=128)
    def composed(*shapes: Any) -> _Statement | None:
        places = count()
        return _compose(query(*(_blank(shape, places) for shape in shapes)))  # type: ignore[call-arg]

    @wraps(query)
    def run(*args: Given.args, **kwargs: Given.kwargs) -> list[Found]:
        values = [each for arg in args if type(arg) is not bool for each in _spread(arg)]
        if kwargs or not all(map(_fits, values)):
            return list(query(*args, **kwargs))
        statement = composed(*map(_shape, args))
        return statement.run(values) if statement else []

    return run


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


def _compose(rows: Any) -> _Statement | None:
    """None if it can match nothing."""
    compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
    try:
        sql, params = compiler.as_sql()
    except EmptyResultSet:
        return None
    converters = compiler.get_converters([column for column, *_ in compiler.select])
    build = _BUILDERS[rows._iterable_class](compiler)
    return _Statement(sql, params, lambda found: map(build, compiler.apply_converters(found, converters)))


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
