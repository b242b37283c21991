"""Rows as lines of JSON that mean the same on SQLite and on Postgres."""

import base64
import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import connection, models

from plumbing.batches import batches, each_of


def columns(model: type[models.Model]) -> list[str]:
    return [str(field.column) for field in _fields(model)]


def lines(model: type[models.Model]) -> Iterator[bytes]:
    names = [field.attname for field in _fields(model)]
    for row in each_of(model._base_manager.all(), lambda rows: rows.values_list(*names)):
        yield json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n"


def insert(model: type[models.Model], source: Iterable[bytes]) -> None:
    """In plain SQL, since saving a model would stamp today's date on some columns."""
    names, fields = columns(model), _fields(model)
    quoted, places = ", ".join(map(connection.ops.quote_name, names)), ", ".join(["%s"] * len(names))
    sql = f"INSERT INTO {_table(model)} ({quoted}) VALUES ({places})"
    with connection.cursor() as cursor:
        for batch in batches(source, len):
            rows = [[_stored(*pair) for pair in zip(fields, json.loads(line), strict=True)] for line in batch]
            cursor.executemany(sql, rows)


def clear(model: type[models.Model]) -> None:
    run_sql(f"DELETE FROM {_table(model)}")


def last_id(model: type[models.Model]) -> int:
    """The highest id ever given. Undo brings deleted rows back under their ids, so none may be reused."""
    if not (key := model._meta.auto_field):
        return 0
    if connection.vendor == "postgresql":
        sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
        given = run_sql(sql, _table(model), key.column)
    else:
        given = run_sql("SELECT seq FROM sqlite_sequence WHERE name = %s", model._meta.db_table)
    return max(given or 0, model._base_manager.aggregate(last=models.Max("pk"))["last"] or 0)


def continue_ids(model: type[models.Model], last: int) -> None:
    if not (last and (key := model._meta.auto_field)):
        return
    if connection.vendor == "postgresql":
        run_sql("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", _table(model), key.column, last)
    else:
        run_sql("DELETE FROM sqlite_sequence WHERE name = %s", model._meta.db_table)
        run_sql("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", model._meta.db_table, last)


def _fields(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    return sorted(model._meta.concrete_fields, key=lambda field: str(field.column))


def _table(model: type[models.Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _stored(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return field.get_db_prep_value(None, connection)
    return field.get_db_prep_save(field.to_python(value), connection)


def run_sql(sql: str, *params: Any) -> Any:
    """Returns the first value of the first row, if there is one."""
    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)
        row = cursor.fetchone() if cursor.description else None
    return row[0] if row else None
