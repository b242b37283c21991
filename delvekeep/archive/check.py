"""Check an archive's content against the models, before anything is written."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, get_origin

from django.contrib.staticfiles import finders
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from campaign.games import games
from campaign.log.lines import LineData
from delvekeep.archive.container import BadArchive
from delvekeep.archive.references import HELD_ITEMS, KEEPER, along
from delvekeep.archive.row_stream import HEAD
from delvekeep.archive.shapes import misfit
from delvekeep.archive.tables import PICTURE_COLUMNS, Row, campaign_columns, columns, target
from delvekeep.archive.whereabouts import Whereabouts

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


def checked(parts: Iterable[tuple[str, Any]], keep: Callable[[str, Row], None]) -> tuple[Row, list[str]]:
    """Gives the campaign's own columns and the names of its pictures. Each sound row goes to `keep`.

    A missing table is empty, a missing column takes its default, and an unknown column is passed over.
    """
    campaign, across = None, _Across()
    for table, given in parts:
        if table == HEAD:
            campaign = _campaign(given)
        else:
            row = _table_row(table, given)
            across.note(table, row)
            keep(table, row)
    if campaign is None:
        raise BadArchive("The archive holds no campaign.")
    across.check(campaign["last_event"])
    return campaign, sorted(across.pictures - {""})


class _Across:
    """What can be checked only across rows. It keeps their ids, and none of their text."""

    def __init__(self) -> None:
        self.ids: dict[str, set[int]] = defaultdict(set, people={KEEPER})
        # By table, column and target: each id that is named, with the first row that names it.
        self.named: dict[tuple[str, str, str], dict[int, int]] = defaultdict(dict)
        self.parents: dict[int, int | None] = {}
        self.pictures: set[str] = set()
        self.highest_event = (0, 0)
        self.whereabouts = Whereabouts()

    def note(self, table: str, row: Row) -> None:
        if row["id"] in self.ids[table]:
            raise BadArchive(f"Two rows of {table} have the same id.")
        self.ids[table].add(row["id"])
        for field in columns(table):
            if field.is_relation and row[field.name] is not None:
                self.named[table, field.name, target(field)].setdefault(row[field.name], row["id"])
        self.whereabouts.note(table, row)
        if table in PICTURE_COLUMNS:
            self.pictures.add(row[PICTURE_COLUMNS[table]])
        if table == "pages":
            self.parents[row["id"]] = row["parent"]
        elif table == "events":
            self.highest_event = max(self.highest_event, (max(row["number"], row["group"]), row["id"]))

    def check(self, last_event: int) -> None:
        for (table, name, to), named in self.named.items():
            if lacking := named.keys() - self.ids[to]:
                place = f"row {named[min(lacking)]} of {table}"
                raise BadArchive(f"In {place}, {name} names a row that {to} lacks.")
        if self.highest_event[0] > last_event:
            raise BadArchive(f"Row {self.highest_event[1]} of events is numbered outside the log.")
        _check_tree(self.parents)
        self.whereabouts.check(self.ids["adventures"], last_event)
        for table in ("clock", "options"):
            if len(self.ids[table]) != 1:
                raise BadArchive(f"The table {table} must have exactly one row.")


def _shaped(value: Any, shape: dict[str, Any]) -> bool:
    return isinstance(value, dict) and all(type(value.get(key)) is kind for key, kind in shape.items())


def _campaign(given: Any) -> Row:
    if not isinstance(given, dict):
        raise BadArchive("The archive holds no campaign.")
    campaign = _row("the campaign", given, campaign_columns())
    if campaign["ruleset"] not in games():
        raise BadArchive(f"The archive is for a game that this site lacks: {campaign['ruleset']!r}.")
    return campaign


def _table_row(table: str, given: Any) -> Row:
    if not (_shaped(given, {"id": int}) and given["id"] > 0):
        raise BadArchive(f"The table {table} must be a list of rows, each with an id.")
    row = _row(f"row {given['id']} of {table}", given, columns(table)) | {"id": given["id"]}
    for path in HELD_ITEMS.get(table, ()):
        try:
            row |= along(row, path.split("."), _held_item)
        except (TypeError, ValidationError) as error:
            raise BadArchive(f"Row {row['id']} of {table} holds an item with a wrong value.") from error
    if column := misfit(table, row):
        raise BadArchive(f"In row {row['id']} of {table}, {column} holds a value of the wrong type.")
    if table == "events":
        _check_event(row)
    elif table == "maps":
        _check_map(row)
    return row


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


def _held_item(given: Any) -> Row:
    """The game later makes rows of these, so a key among them could put one in another campaign's purse."""
    fields = {field.name: field for field in columns("items") if not field.is_relation}
    item = {name: _value(fields[name], value) for name, value in dict.items(given) if name in fields}
    return dict(along(item, ["truth", "*"], _held_item))


def _check_event(event: Row) -> None:
    if not event["number"]:
        raise BadArchive(f"Row {event['id']} of events is numbered outside the log.")
    numbers = [*event["flips"], *event["targets"]]
    if not all(map(_is_line, event["lines"])) or any(type(each) is not int for each in numbers):
        raise BadArchive(f"Row {event['id']} of events holds a value of the wrong type.")


def _is_line(line: Any) -> bool:
    return (
        _shaped(line, _LINE)
        and _shaped(line["to"], _AUDIENCE)
        and _is_data(line.get("data", {}))
        and type(line.get("total", "")) in (int, type(None))
        and all(_shaped(throw, {"faces": list, "note": str}) for throw in line["throws"])
        and all(_is_face(face) for throw in line["throws"] for face in throw["faces"])
    )


def _is_data(data: Any) -> bool:
    kinds = {key: get_origin(kind) or kind for key, kind in LineData.__annotations__.items()}
    return (
        _shaped(data, {})
        and _shaped(data, {key: kinds.get(key) for key in data})
        and ("xp" in data) == ("name" in data)
        and ("quote" in data) == ("page" in data)
        and all(type(each) is str for key in ("links", "results", "mentions") for each in data.get(key, ()))
        and all(map(_is_picture, data.get("pictures", ())))
        and all(type(each) is int for each in data.get("mentioned", ()))
    )


def _is_picture(held: Any) -> bool:
    return isinstance(held, list) and list(map(type, held)) == [int, int, int, str]


def _is_face(face: Any) -> bool:
    return isinstance(face, list) and len(face) in (4, 5) and all(type(each) is int for each in face)


def _check_map(row: Row) -> None:
    drawing = row["drawing"]
    if drawing and (drawing.startswith("/") or ".." in drawing or not finders.find(drawing)):
        raise BadArchive(f"Row {row['id']} of maps names a drawing that this site lacks.")


def _check_tree(parents: dict[int, int | None]) -> None:
    rooted: set[int] = set()
    page: int | None
    for page in parents:
        trail = set()
        while page is not None and page not in rooted:
            if page in trail:
                raise BadArchive(f"Row {page} of pages is inside itself.")
            trail.add(page)
            page = parents[page]
        rooted |= trail
