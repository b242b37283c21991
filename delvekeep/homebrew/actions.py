"""Changing entries that sheets name: a new name reaches them, and what is in use is never deleted."""

from collections.abc import Iterator
from typing import Any

from campaign.book_actions import archive_entry, forget_entry, save_entry
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from campaign.models import GameRow
from characters.models import Character, Draft, Item
from magic.models import CraftingJob
from parties.models import Listing
from rules.tables import tables
from rules.tnt.entries import Entry

# The columns in which each table's names are kept, plain or anywhere inside JSON.
NAMED_IN: dict[str, dict[type[GameRow], tuple[str, ...]]] = {
    "races": {Character: ("race",), Draft: ("race",)},
    "classes": {Character: ("character_class",), Draft: ("character_class",)},
    "edges": {Character: ("edges",)},
    "skills": {Character: ("skills",), Draft: ("skills",), Item: ("skills",)},
    "items": {
        Item: ("name", "truth"),
        Character: ("edges",),
        Draft: ("weapons", "outfit"),
        CraftingJob: ("makes", "takes"),
        Listing: ("name",),
    },
}
# The keys under which stored JSON holds each table's names.
_NAME_KEYS = {"edges": ("edge",), "items": ("choice", "name", "trades", "bought")}


@gm_only
def revise_entry(act: ActionContext, table: str, entry: Entry, replacing: str = "") -> None:
    old = tables(act.seat.book)[table][replacing].name if replacing else entry.name
    if old != entry.name and old in act.seat.game.printed_tables[table]:
        raise Refusal("A printed entry keeps its name. Copy it to give it another.", "name")
    save_entry(act, table, entry, replacing)
    if old != entry.name:
        if table == "items":
            # An entry that was undone may have left its terms in the shop.
            Listing.objects.filter(campaign=act.campaign, name=entry.name).delete()
        for row, column in list(_mentions(act, table, old)):
            setattr(row, column, _renamed(getattr(row, column), table, old, entry.name))
            row.save()


@gm_only
def remove_entry(act: ActionContext, table: str, name: str) -> None:
    """Put a printed entry back as it was, or delete the GM's own, or archive it if it is in use."""
    entries = tables(act.seat.book)[table]
    entry = entries[name]
    if entry.name in act.seat.game.printed_tables[table]:
        forget_entry(act, table, entry.name)
        return
    rows = [row for row, _ in _mentions(act, table, entry.name)]
    if all(isinstance(row, Listing) for row in rows):
        forget_entry(act, table, entry.name)
        for row in rows:
            row.delete()
    elif entry in entries.archived:
        raise Refusal(f"{entry.name} is still in use, so it stays hidden and cannot be deleted.")
    else:
        archive_entry(act, table, entry.name, True)
        act.say("homebrew", f"{entry.name} is in use, so it is archived and not deleted.", to=GMS)


def _mentions(act: ActionContext, table: str, name: str) -> Iterator[tuple[GameRow, str]]:
    """Plain values are searched, so that only the rows that hold the name count as read."""
    for model, columns in NAMED_IN.get(table, {}).items():
        rows = model.objects.filter(campaign=act.campaign)
        for column in columns:
            among = rows.filter(loot=False) if model is Item and column == "name" else rows  # type: ignore[misc]
            for pk, value in among.values_list("pk", column):
                if _renamed(value, table, name, "") != value:
                    yield rows.get(pk=pk), column


def _renamed(value: Any, table: str, old: str, new: str) -> Any:
    if isinstance(value, list):
        return [_renamed(each, table, old, new) for each in value]
    if not isinstance(value, dict):
        return new if value == old else value
    if table == "skills":
        return _rekeyed(value, old, new)
    changed = dict(value)
    for key in value.keys() & _NAME_KEYS[table]:
        if key == "bought":
            changed[key] = _rekeyed(value[key], old, new)
        elif key == "trades":
            changed[key] = {place: new if name == old else name for place, name in value[key].items()}
        else:
            changed[key] = _renamed(value[key], table, old, new)
    return changed


def _rekeyed(counts: dict[str, int], old: str, new: str) -> dict[str, int]:
    if old not in counts:
        return counts
    others = {name: count for name, count in counts.items() if name != old}
    return {**others, new: max(counts[old], counts.get(new, 0))}
