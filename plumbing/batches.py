"""Long work on the database that keeps no other writer waiting. It loads before Django is set up."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import JSONField, QuerySet, TextField
from django.db.models.functions import Cast, Length

Item = TypeVar("Item")

ROWS = 100
BYTES = 500_000


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the database at one moment."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # `atomic` would take the one write lock, and any BEGIN a place in this process's queue for it.
        _run("SAVEPOINT snapshot")
        try:
            yield
        finally:
            _run("RELEASE snapshot")


@contextmanager
def turn() -> Iterator[None]:
    """One short transaction of many.

    On SQLite, another process's writer polls for the lock, at intervals no longer than it has already
    waited. So it finds a pause that is as long as the turn before it.
    """
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)


def batches(
    items: Iterable[Item], size: Callable[[Item], int] = lambda item: 0, most: int = ROWS
) -> Iterator[list[Item]]:
    """Lists that end at `most` items, or once their sizes add up to `BYTES`."""
    batch, filled = [], 0
    for item in items:
        batch.append(item)
        filled += size(item)
        if len(batch) == most or filled >= BYTES:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def ids_of(rows: QuerySet[Any]) -> list[int]:
    return sorted(rows.order_by().values_list("pk", flat=True))


def id_batches(rows: QuerySet[Any], most: int = ROWS) -> Iterator[list[int]]:
    """The rows' ids in order, in batches by how much text they hold."""
    long = [each for each in rows.model._meta.concrete_fields if isinstance(each, TextField | JSONField)]
    lengths = [Length(Cast(field.name, TextField())) for field in long]
    sized = sorted(rows.order_by().values_list("pk", *lengths))
    for batch in batches(sized, lambda row: sum(filter(None, row[1:])), most):
        yield [row[0] for row in batch]


def each_of(rows: QuerySet[Any], shape: Callable[[QuerySet[Any]], Iterable[Any]] = iter) -> Iterator[Any]:
    """The rows in order, as `shape` loads them.

    Unlike `iterator`, it keeps no cursor open. SQLite fails a write that begins beside one.
    """
    for ids in id_batches(rows):
        yield from shape(QuerySet(rows.model).filter(pk__in=ids).order_by("pk"))


def _run(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
