"""Check an archive's content against the models, before anything is written."""

import json
from itertools import product
from typing import Any

from django.contrib.staticfiles import finders
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from campaign.games import GAMES
from table.archive.container import BadArchive
from table.archive.references import HELD_ITEMS, KEEPER, along
from table.archive.shapes import misfit
from table.archive.tables import EXPORTED, Row, campaign_columns, columns, target

MOST_CHARACTERS = 2_000_000
_LINE = {
    "kind": str,
    "text": str,
    "to": dict,
    "throws": list,
    "outcome": str,
    "working": list,
    "folded": bool,
}
_AUDIENCE = {"gms": bool, "others": bool, "users": list}


def checked(content: Any) -> tuple[Row, dict[str, list[Row]]]:
    """A missing table is empty, a missing column takes its default, and an unknown column is passed over."""
    if not _shaped(content, {"campaign": dict, "tables": dict}):
        raise BadArchive("The archive holds no campaign.")
    if unknown := content["tables"].keys() - EXPORTED.keys():
        raise BadArchive(f"The archive is too new: this site knows no table {min(unknown)[:40]!r}.")
    campaign = _row("the campaign", content["campaign"], campaign_columns())
    if campaign["ruleset"] not in GAMES:
        raise BadArchive(f"The archive is for a game that this site lacks: {campaign['ruleset']!r}.")
    tables = {table: _table(table, content["tables"].get(table, [])) for table in EXPORTED}
    _check_held_items(tables)
    _check_shapes(tables)
    _check_ids(tables)
    _check_log(tables["events"], campaign["last_event"])
    _check_world(tables)
    for table in ("clock", "options"):
        if len(tables[table]) != 1:
            raise BadArchive(f"The table {table} must have exactly one row.")
    return campaign, tables


def _shaped(value: Any, shape: dict[str, Any]) -> bool:
    return isinstance(value, dict) and all(type(value.get(key)) is kind for key, kind in shape.items())


def _table(table: str, rows: Any) -> list[Row]:
    if not isinstance(rows, list) or not all(_shaped(row, {"id": int}) and row["id"] > 0 for row in rows):
        raise BadArchive(f"The table {table} must be a list of rows, each with an id.")
    if len({row["id"] for row in rows}) != len(rows):
        raise BadArchive(f"Two rows of {table} have the same id.")
    fields = columns(table)
    return [_row(f"row {row['id']} of {table}", row, fields) | {"id": row["id"]} for row in rows]


def _row(place: str, given: Row, fields: list["models.Field[Any, Any]"]) -> Row:
    row = {}
    for field in fields:
        try:
            row[field.name] = _value(field, given[field.name]) if field.name in given else _default(field)
        except ValidationError as error:
            raise BadArchive(f"In {place}, {field.name} is wrong. {error.messages[0][:160]}") from error
    return row


def _default(field: "models.Field[Any, Any]") -> Any:
    if not (field.has_default() or field.null or field.blank):
        raise ValidationError("It is missing.")
    return field.get_default()


def _value(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None and field.null:
        return None
    if type(value) not in _kinds(field):
        raise ValidationError("Its value is of the wrong type.")
    if field.is_relation:
        return value
    if len(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)) > MOST_CHARACTERS:
        raise ValidationError(f"It is over {MOST_CHARACTERS:,} characters long.")
    value = field.to_python(value)
    field.run_validators(value)
    if field.choices and value and value not in dict(field.flatchoices):
        raise ValidationError("Its value is none of the choices.")
    if isinstance(field, models.DateTimeField) and (timezone.is_naive(value) or not 1 < value.year < 9999):
        raise ValidationError("A time needs a zone, and a year that calendars have.")
    return value


def _kinds(field: "models.Field[Any, Any]") -> tuple[type, ...]:
    if isinstance(field, models.JSONField):
        return (type(field.get_default()),) if field.has_default() else (dict, list)
    if isinstance(field, models.BooleanField):
        return (bool,)
    if isinstance(field, models.FloatField):
        return (float, int)
    return (int,) if field.is_relation or isinstance(field, models.IntegerField) else (str,)


def _check_held_items(tables: dict[str, list[Row]]) -> None:
    """The game later makes rows of these, so a key among them could put one in another campaign's purse."""
    fields = {field.name: field for field in columns("items") if not field.is_relation}

    def cleaned(given: Any) -> Row:
        item = {name: _value(fields[name], value) for name, value in dict.items(given) if name in fields}
        return dict(along(item, ["truth", "*"], cleaned))

    for table, paths in HELD_ITEMS.items():
        for row, path in product(tables[table], paths):
            try:
                row |= along(row, path.split("."), cleaned)
            except (TypeError, ValidationError) as error:
                raise BadArchive(f"Row {row['id']} of {table} holds an item with a wrong value.") from error


def _check_shapes(tables: dict[str, list[Row]]) -> None:
    for table, rows in tables.items():
        for row in rows:
            if column := misfit(table, row):
                raise BadArchive(f"In row {row['id']} of {table}, {column} holds a value of the wrong type.")


def _check_ids(tables: dict[str, list[Row]]) -> None:
    ids = {table: {row["id"] for row in rows} for table, rows in tables.items()} | {"people": {KEEPER}}
    for table, rows in tables.items():
        keys = {field.name: to for field in columns(table) if (to := target(field))}
        for row in rows:
            for name, to in keys.items():
                if row[name] is not None and row[name] not in ids[to]:
                    raise BadArchive(f"In row {row['id']} of {table}, {name} names a row that {to} lacks.")


def _check_log(events: list[Row], last: int) -> None:
    for event in events:
        if not 0 < event["number"] <= last or event["group"] > last:
            raise BadArchive(f"Row {event['id']} of events is numbered outside the log.")
        numbers = [*event["flips"], *event["targets"]]
        if not all(map(_is_line, event["lines"])) or any(type(each) is not int for each in numbers):
            raise BadArchive(f"Row {event['id']} of events holds a value of the wrong type.")


def _is_line(line: Any) -> bool:
    return (
        _shaped(line, _LINE)
        and _shaped(line["to"], _AUDIENCE)
        and type(line.get("total", "")) in (int, type(None))
        and all(_shaped(throw, {"faces": list, "note": str}) for throw in line["throws"])
        and all(_is_face(face) for throw in line["throws"] for face in throw["faces"])
    )


def _is_face(face: Any) -> bool:
    return isinstance(face, list) and len(face) in (4, 5) and all(type(each) is int for each in face)


def _check_world(tables: dict[str, list[Row]]) -> None:
    for row in tables["maps"]:
        drawing = row["drawing"]
        if drawing and (drawing.startswith("/") or ".." in drawing or not finders.find(drawing)):
            raise BadArchive(f"Row {row['id']} of maps names a drawing that this site lacks.")
    parents = {row["id"]: row["parent"] for row in tables["pages"]}
    rooted: set[int | None] = {None}
    for page in parents:
        trail = set()
        while page not in rooted:
            if page in trail:
                raise BadArchive(f"Row {page} of pages is inside itself.")
            trail.add(page)
            page = parents[page]
        rooted |= trail
