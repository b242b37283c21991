"""Renumber the ids in a row, including those that sit in JSON, in text and in plain integer columns.

Export and import use the same walk, with maps that run opposite ways.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from delvekeep.archive.tables import Row, columns, target

# The one person in an archive: the GM who exports it, and then whoever imports it.
KEEPER = 1
# Stands for a row that is gone, and for the campaign in a picture's address.
NOTHING = 0

# Where a row keeps the columns of an item that has no row of its own.
HELD_ITEMS = {
    "items": ("truth.*",),
    "change_requests": ("change.item", "change.gear"),
    "crafting_jobs": ("makes", "takes"),
    "combatants": ("thrown.*",),
}
_CHOICES = {"item": "items", "effect": "effects"}
# A path runs through keys. "*" is each member of a list, and "#" each key of an object.
PATHS: dict[str, dict[str, str]] = {
    "items": {"mark": "marks", "journey.going.*": "characters", "journey.asked.*": "characters"},
    "own_notes": {"character_id": "characters"},
    "pending_rolls": {"sequel.douse": "effects", "sequel.unlock": "effects", "sequel.plea": "characters"},
    "castings": {"overruled.*.of": "characters", **{f"choices.{key}": to for key, to in _CHOICES.items()}},
    "fights": {"summary.began.#": "characters"},
    "combatants": {
        "declaration.targets.*": "combatants",
        "declaration.guard": "combatants",
        "declaration.poison_target": "combatants",
        **{f"declaration.deed.{key}.*": "characters" for key in ("people", "asked", "agreed", "declined")},
        "declaration.deed.overruled.*.of": "characters",
        "declaration.deed.item": "items",
        **{f"declaration.deed.choices.{key}": table for key, table in _CHOICES.items()},
        "carried.holding": "combatants",
        "carried.held_by": "combatants",
    },
    "showing": {
        "page_id": "pages",
        "picture_id": "pictures",
        "map_id": "maps",
        "scene_picture_id": "pictures",
    },
}
_SOURCES = {"summon": "characters", **dict.fromkeys(("enchant", "coating", "create", "transmute"), "marks")}
_TEXTS = {
    "pages": ["body"],
    "revisions": ["body", "revealed"],
    "adventures": ["intro"],
    **{table: ["text"] for table in ("recaps", "places", "random_tables", "prompts", "scratch_pads")},
}
_LINKED = {kind: f"{kind}s" for kind in ("page", "character", "encounter", "adventure", "map")}
_LINKED["table"] = "random_tables"
_LINK = re.compile(rf"\[\[({'|'.join(_LINKED)}):([0-9]{{1,18}})(?![0-9])")
_ADDRESS = re.compile(r"/campaigns/([0-9]{1,18})/pictures/([0-9]{1,18})/")


class IdMap:
    """Old ids to new, by table. An id that it does not know leads nowhere."""

    def __init__(self, old_campaign: int, new_campaign: int) -> None:
        self.old_campaign, self.new_campaign = old_campaign, new_campaign
        self.ids: dict[str, dict[int, int]] = defaultdict(dict)

    def new(self, table: str, old: Any) -> int:
        if type(old) is not int:
            raise TypeError("an id is a whole number")
        known = self.ids[table]
        if table == "marks":
            # A new enchantment takes its item's id as its mark, so these keep below zero.
            return known.setdefault(old, -len(known) - 1)
        return known.get(old, NOTHING)

    def known(self, table: str, old: list[int]) -> list[int]:
        return sorted({self.new(table, each) for each in old} - {NOTHING})

    def renumbered(self, table: str, row: Row) -> Row:
        row = dict(row)
        for field in columns(table):
            if (to := target(field)) and row[field.name] is not None:
                row[field.name] = self.new(to, row[field.name]) or None
        for path, to in PATHS.get(table, {}).items():
            row = along(row, path.split("."), self._into(to))
        for path in HELD_ITEMS.get(table, ()):
            row = along(row, path.split("."), self._held_item)
        for name in row.keys() & _TEXTS.get(table, ()):
            row[name] = self._text(row[name])
        if table == "effects" and row["source"] is not None:
            row["source"] = self.new(_SOURCES.get(row["part"], "items"), row["source"])
        elif table == "revisions":
            row["chosen"] = self.known("people", row["chosen"])
        elif table == "showing":
            row |= {name: row[name] or None for name in PATHS[table]}
        elif table == "events":
            lines = [along(line, ["to", "users"], partial(self.known, "people")) for line in row["lines"]]
            # A line of a side scene may yet be shown to the players.
            heard = (it for it in lines if any(it["to"].values()) or "narrowed" in it.get("data", ()))
            row["lines"] = [self._line(line) for line in heard]
        return row

    def _line(self, line: Row) -> Row:
        """Outings are in no archive, so a link to one would lead nowhere."""
        if "outing" in line.get("data", ()):
            line = line | {"data": {key: value for key, value in line["data"].items() if key != "outing"}}
        if {"post", "revises"} & set(line.get("data", ())):
            line = self._post(line)
        return line | {"about": self.known("characters", line["about"])}

    def _post(self, line: Row) -> Row:
        """An old mention is no news to whoever imports it."""
        line = along(line, ["data", "links", "*"], lambda key: self._text(f"[[{key}")[2:])
        line = along(line, ["data", "pictures", "*"], lambda it: [self.new("pictures", it[0]), *it[1:]])
        data = {key: value for key, value in line["data"].items() if key != "mentioned"}
        return line | {"text": _ADDRESS.sub(lambda found: self._text(found[0]), line["text"]), "data": data}

    def _into(self, table: str) -> Callable[[Any], int]:
        return lambda old: self.new(table, old)

    def _held_item(self, item: Row) -> Row:
        for path, to in PATHS["items"].items():
            item = along(item, path.split("."), self._into(to))
        return item

    def _text(self, text: str) -> str:
        def address(found: re.Match[str]) -> str:
            if int(found[1]) != self.old_campaign:
                return found[0]
            return f"/campaigns/{self.new_campaign}/pictures/{self.new('pictures', int(found[2]))}/"

        text = _LINK.sub(lambda found: f"[[{found[1]}:{self.new(_LINKED[found[1]], int(found[2]))}", text)
        return _ADDRESS.sub(address, text)


def along(value: Any, path: list[str], new: Callable[[Any], Any]) -> Any:
    """A copy in which whatever the path reaches has been through `new`."""
    if value is None:
        return None
    if not path:
        return new(value)
    step, *rest = path
    if not isinstance(value, list if step == "*" else dict):
        raise TypeError("a list or an object is in the other's place")
    if step == "*":
        return [along(each, rest, new) for each in value]
    if step == "#":
        return {str(pk): each for key, each in value.items() if (pk := new(int(key)))}
    return value | {step: along(value[step], rest, new)} if step in value else value
