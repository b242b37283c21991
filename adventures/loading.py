"""From an adventure's rows to the rules' value, which is kept until its next edition."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from django.http import Http404

from adventures.models import Adventure, Place, RandomTable
from rules.adventures import values
from rules.adventures.shapes import Floor, Outline
from rules.tables import adapter_for


class _Outdated(Exception):
    """Someone saved while it was read, and the result must not be kept under the old edition."""


def load(row: Adventure) -> values.Adventure:
    """Using it is not a read for undo. An action that changes it loads it first, or after `new_edition`."""
    edition = row.edition
    while True:
        try:
            return _load(row.pk, edition)
        except _Outdated as outdated:
            edition = outdated.args[0]


def shared_tables(campaign_id: int) -> list[values.TableText]:
    """Those that belong to no one adventure."""
    rows = RandomTable.objects.filter(campaign=campaign_id, adventure=None)
    return [values.TableText(*each) for each in rows.values_list("name", "text")]


def stored_shape(shape: Floor | Outline | None) -> dict[str, Any]:
    return (
        dict(adapter_for(type(shape)).dump_python(shape, mode="json", exclude_defaults=True)) if shape else {}
    )


def stored_pace(pace: values.Pace) -> dict[str, Any]:
    return asdict(pace)


@lru_cache(maxsize=32)
def _load(pk: int, edition: str) -> values.Adventure:
    rows = Place.objects.filter(adventure=pk).order_by("position", "pk")
    places = tuple(
        values.Place(number, heading, text, _shape(Floor, floor), _shape(Outline, outline))
        for number, heading, text, floor, outline in rows.values_list(
            "number", "heading", "text", "floor", "outline"
        )
    )
    texts = RandomTable.objects.filter(adventure=pk).values_list("name", "text")
    tables = tuple(values.TableText(*each) for each in texts)
    for title, intro, pace, now in Adventure.objects.filter(pk=pk).values_list(
        "title", "intro", "pace", "edition"
    ):
        if now != edition:
            raise _Outdated(now)
        return values.Adventure(title, intro, places, tables, values.Pace(**pace))
    raise Http404


def _shape(kind: type, stored: dict[str, Any]) -> Any:
    return adapter_for(kind).validate_python(stored) if stored else None
