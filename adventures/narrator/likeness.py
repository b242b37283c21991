"""A character and all that is its own, as plain values, so that it can cross to another campaign."""

from typing import Any, TypedDict

from django.db.models import Q, QuerySet

from campaign.models import Clock
from characters.gear import conjured, goods
from characters.models import Character, Effect, Item, Purse

Columns = dict[str, Any]
ON_MARKS = (*goods.ON_ITEMS, *conjured.PARTS)
# Who plays it and where it stands belong to its campaign.
_NOT_ITS_OWN = ("id", "purse_id", "player_id", "borrower_id", "npc", "standing", "shown", "dismissed")
_MOMENTS = ("wakes_at", "recharges", "started", "ends", "next_tick")


class Likeness(TypedDict):
    """Its moments count from when it was taken. Items and effects have their `id`."""

    sheet: Columns
    gold: int
    items: list[Columns]
    effects: list[Columns]


def likeness_of(character: Character) -> Likeness:
    """As it is stored. It holds secrets, and taking it is not a read for undo."""
    now = Clock.objects.filter(campaign=character.campaign_id).values_list("now", flat=True).get()
    [sheet] = columns_of(Character.objects.filter(pk=character.pk), *_NOT_ITS_OWN)
    items = columns_of(Item.objects.filter(purse=character.purse_id), "purse_id", "journey")
    return Likeness(
        sheet=shifted(sheet, -now),
        gold=Purse.objects.filter(pk=character.purse_id).values_list("gold", flat=True).get(),
        items=[shifted(each, -now) for each in items],
        effects=[shifted(each, -now) for each in _effects(character, items)],
    )


def columns_of(rows: QuerySet[Any], *without: str) -> list[Columns]:
    names = (field.attname for field in rows.model._meta.concrete_fields)
    return list(rows.values(*(name for name in names if name not in ("campaign_id", *without))))


def shifted(columns: Columns, by: int) -> Columns:
    moved = {name: columns[name] + by for name in _MOMENTS if columns.get(name) is not None}
    if "wounded_at" in columns:
        moved["wounded_at"] = {name: moment + by for name, moment in columns["wounded_at"].items()}
    return columns | moved


def _effects(character: Character, items: list[Columns]) -> list[Columns]:
    """Another's spell on a thing that it carries comes too, unseen, or a conjured thing would turn real."""
    marks = [each["mark"] for each in items if each["mark"] is not None]
    carried = Q(part__in=ON_MARKS, source__in=marks)
    own = Q(character=character.pk) & (
        Q(source=None) | Q(part="store", source__in=[each["id"] for each in items])
    )
    rows = Effect.objects.filter(carried | own, campaign=character.campaign_id).exclude(part="summon")
    found = columns_of(rows)
    for each in found:
        each["secret"] |= each.pop("character_id") != character.pk
        each["own_casting"] = each.pop("caster_id") == character.pk
    return found


def new_effect(columns: Columns, character: Character, now: int, source: int | None) -> Effect:
    """Unsaved, from one of a likeness's."""
    kept = {name: value for name, value in columns.items() if name not in ("id", "own_casting", "source")}
    caster = character if columns["own_casting"] else None
    return Effect(character=character, caster=caster, source=source, **shifted(kept, now))


def new_item(columns: Columns, purse: Purse, now: int) -> Item:
    """Unsaved and unmarked, from one of a likeness's."""
    kept = {name: value for name, value in columns.items() if name not in ("id", "mark")}
    return Item(purse=purse, **shifted(kept, now))
