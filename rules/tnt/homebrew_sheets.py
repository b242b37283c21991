"""Monsters and gear, from the rows of a spreadsheet."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from typing import Any

from rules.errors import RuleError
from rules.homebrew.amendments import Amendment
from rules.homebrew.file import Batch, checked
from rules.homebrew.spreadsheet import Row, Sheet, flag, read_sheets, unused, whole
from rules.money import parse_money
from rules.names import find_name, match_name, name_key, quoted
from rules.tnt.book import Book
from rules.tnt.entries import Ammunition, Armour, Entry, Gear, RangedWeapon, Shield, Weapon
from rules.tnt.monsters import Monster
from rules.tnt.powers.conditions import TAGS
from rules.typography import narrow

EXAMPLES = {
    "monsters": """Name,MR,CON MR,Armour,Nature,Abilities,Range,Powers,Description
Bog Lurcher,24,,2,,Swims,,,"All elbows, and wet through."
Barrow Châtelaine,60,90,4,"undead, evil","Chill touch, Flight",,Curse,She still carries the keys.
Thorn Slinger,12,,,,,30,,Flings its own spines.
""",
    "gear": """Name,Kind,Cost,Weight,Dice,Size,Family,Range,Hands,Ammunition,Hits,Description
Duelling Épée,weapon,85,25,3,1h,swords,,,,,"Light, quick and showy."
Horn Bow,ranged weapon,1200,40,4,,bows,120,2,arrows,,A rider's bow.
Beetle Shell Coat,armour,140,220,,,,,,,7,Green and glossy.
Wicker Shield,shield,4.5,60,,,,,,,2,Better than a sleeve.
Chalk Stick,gear,0.25,1,,,,,,,,Marks the way back.
""",
}
# Each column, and the field that it fills.
_COLUMNS = {
    "Name": "name",
    "Description": "description",
    "MR": "mr",
    "CON MR": "con_mr",
    "Armour": "armour",
    "Nature": "tags",
    "Abilities": "abilities",
    "Powers": "powers",
    "Range": "range",
    "Cost": "cost",
    "Weight": "weight",
    "Dice": "dice",
    "Size": "kind",
    "Family": "family",
    "Two-handed bonus": "two_handed_bonus",
    "Hands": "hands",
    "Ammunition": "ammunition",
    "Slow": "slow",
    "Melee dice": "melee_dice",
    "Hits": "hits",
}
_HEADINGS = {column: column for column in (*_COLUMNS, "Kind")} | {
    "Armor": "Armour",
    "Monster rating": "MR",
    "Tags": "Nature",
    "Special abilities": "Abilities",
    "Missile range": "Range",
    "Price": "Cost",
    "Cost (GP)": "Cost",
    "Type": "Kind",
}
_KINDS: dict[str, type[Entry]] = {
    "weapon": Weapon,
    "ranged weapon": RangedWeapon,
    "armour": Armour,
    "armor": Armour,
    "shield": Shield,
    "gear": Gear,
}
_WHEN_BLANK = {"description": "", "range": 0}


def read_spreadsheet(data: bytes, book: Book) -> Batch:
    """A row that names an entry of the Book replaces it, and keeps what the file has no column for."""
    found = read_sheets(data, _HEADINGS)
    batch, others = Batch(notes=found.notes), [each for each in found.sheets if not _table(each)]
    if len(others) == len(found.sheets):
        raise RuleError("Monsters need a column headed MR, and gear needs one headed Kind.")
    for sheet in found.sheets:
        if _table(sheet):
            _add_sheet(batch, sheet, book)
        else:
            batch.notes.append(f"The sheet {quoted(sheet.name)} has no column MR or Kind, and is left out.")
    return batch


def _table(sheet: Sheet) -> str:
    return "monsters" if "MR" in sheet.columns else "items" if "Kind" in sheet.columns else ""


def _add_sheet(batch: Batch, sheet: Sheet, book: Book) -> None:
    table, readers = _table(sheet), _readers(book)
    batch.notes += sheet.notes + [unused("Kind")] * ("Kind" in sheet.columns and table == "monsters")
    for row in sheet.rows:
        faults = row.shape_faults()
        entry = None if faults else _entry(row, table, book, readers, faults)
        batch.faults += [f"{row.place}, {column}: {fault}" for column, fault in faults.items()]
        if entry and not faults:
            batch.entries[row.place] = Amendment(table, entry.name, entry)
    if table == "items" and (free := [row.place for row in sheet.rows if row.cells.get("Cost") == ""]):
        first = free[0][0].lower() + free[0][1:]
        batch.notes.append(f"Rows with no Cost are free: {len(free):,}, starting at {first}.")


def _entry(
    row: Row, table: str, book: Book, readers: dict[str, Callable[[str], Any]], faults: dict[str, str]
) -> Entry | None:
    try:
        kind = "monster" if table == "monsters" else match_name(row.cells["Kind"], _KINDS, "kind of gear")
    except RuleError as error:
        faults["Kind"] = str(error)
        return None
    schema = _KINDS.get(kind, Monster)
    known = {each.name for each in fields(schema)}
    names = _COLUMNS | ({"Range": "missile_range"} if schema is Monster else {})
    old = getattr(book, table).find(row.cells["Name"])
    values = dict(vars(old)) if type(old) is schema else {}
    for column, text in (_with_boss_rating(row.cells, faults) if schema is Monster else row.cells).items():
        values.pop(names.get(column, ""), None)
        try:
            if text and names.get(column) in known:
                values[names[column]] = readers.get(column, whole)(text)
            elif text not in ("", "0") and column != "Kind":
                faults[column] = f"This does not apply to the kind {quoted(kind)}. Leave it empty."
        except RuleError as error:
            faults.setdefault(column, str(error))
    if old:
        values["name"] = old.name
    entry, wrong = checked(schema, {key: each for key, each in _WHEN_BLANK.items() if key in known} | values)
    for column, name in names.items():
        if name in wrong:
            faults.setdefault(column, wrong[name])
    return entry


def _with_boss_rating(cells: dict[str, str], faults: dict[str, str]) -> dict[str, str]:
    """An MR of `80/60` fills the column CON MR too."""
    mr, slash, con_mr = (part.strip() for part in narrow(cells["MR"]).partition("/"))
    if not slash:
        return cells
    try:
        _, second = whole(mr), whole(con_mr)
    except RuleError:
        faults["MR"] = f"{quoted(cells['MR'])} is not an MR, such as 20, or 80/80 for a boss."
        return cells
    with suppress(RuleError):
        if not cells.get("CON MR") or whole(cells["CON MR"]) == second:
            return cells | {"MR": mr, "CON MR": con_mr}
    faults["CON MR"] = f"The column MR gives {second} for this. Leave it empty, or make them agree."
    return cells | {"MR": mr}


def _names(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", text)))))


def _readers(book: Book) -> dict[str, Callable[[str], Any]]:
    families, shot = book.families, list(dict.fromkeys(each.kind for each in book.wares(Ammunition)))
    sizes = ("small", "1h", "1½h", "2h", "polearm")
    return {
        "Name": str,
        "Description": str,
        "Nature": lambda text: [match_name(each, TAGS, "nature") for each in _names(text)],
        "Abilities": _names,
        "Powers": lambda text: [book.powers[each].name for each in _names(text)],
        "Cost": parse_money,
        "Dice": lambda text: whole(re.sub(r"(?i)(?<=\d) ?d6?$", "", text)),
        "Size": lambda text: "1½h" if name_key(text) in ("1.5h", "1,5h") else match_name(text, sizes, "size"),
        "Family": lambda text: find_name(text, families) or text,
        "Ammunition": lambda text: match_name(text, shot, "ammunition"),
        "Slow": flag,
    }
