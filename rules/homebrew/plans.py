"""What loading a file would do to a campaign's homebrew, worked out before anything is written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.errors import RuleError
from rules.homebrew.amendments import Amendment, amend, answers_to, succeeding
from rules.homebrew.file import Batch
from rules.names import name_key, quoted
from rules.tables import Entry, Table, tables
from rules.tnt.entries import God, Kit, Patron
from rules.tnt.monsters import Monster
from rules.tnt.powers import Power
from rules.tnt.powers.composition import faults


@dataclass(frozen=True)
class Change:
    place: str
    effect: Literal["new", "replaces", "hides", "same"]
    # As it will be stored: under the first name that this campaign knew it by.
    amendment: Amendment
    entry: Entry
    old: Entry | None


@dataclass
class Plan:
    changes: list[Change] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def plan(printed: Any, standing: Sequence[Amendment], batch: Batch, needed: Sequence[str]) -> Plan:
    """`standing` is the campaign's homebrew now. The `needed` tables may not be left empty."""
    now, found = tables(amend(printed, standing)), Plan(faults=list(batch.faults), notes=batch.notes)
    rows = {(each.table, name_key(each.entry.name if each.entry else each.name)): each for each in standing}
    places: dict[tuple[str, str], str] = {}
    for place, given in batch.entries.items():
        try:
            change = _change(place, given, now, rows)
        except RuleError as error:
            found.faults.append(f"{place}, Name: {error}")
            continue
        if (first := places.setdefault((given.table, name_key(change.amendment.name)), place)) != place:
            found.faults.append(f"{place}, Name: {first} already has {quoted(change.entry.name)}.")
        else:
            found.changes.append(change)
    stored = [*standing, *(each.amendment for each in found.changes)]
    merged = {(each.table, each.name): each for each in stored}
    try:
        after = tables(amend(printed, merged.values()))
    except RuleError as error:
        found.faults.append(str(error))
        return found
    for each in found.changes:
        found.faults += [f"{each.place}, {fault}" for fault in _misfits(each.entry, after)]
    emptied = (after[key] for key in needed if key in after and not after[key])
    found.faults += [f"This would hide every {table.what}." for table in emptied]
    return found


def _change(
    place: str, given: Amendment, now: dict[str, Table[Entry]], rows: dict[tuple[str, str], Amendment]
) -> Change:
    table, entry = now[given.table], given.entry
    first = given.name if entry is None or answers_to(entry, given.name) else entry.name
    old = (table.find(first) or table.find(entry.name)) if entry else table[first]
    if old is None:
        assert entry is not None
        _check_name(entry.name)
        return Change(place, "new", Amendment(given.table, first, entry, given.archived), entry, None)
    row = rows.get((given.table, name_key(old.name))) or Amendment(given.table, old.name)
    if entry and type(entry) is not type(old):
        raise RuleError(f"{old.name} is already another kind of {table.what}. Choose another name.")
    entry = succeeding(old, entry) if entry else old
    if entry.name != old.name:
        _check_name(entry.name)
    stored = Amendment(given.table, row.name, row.entry if entry == old else entry, given.archived)
    if stored == row:
        return Change(place, "same", stored, entry, old)
    return Change(place, "hides" if entry == old and given.archived else "replaces", stored, entry, old)


def _check_name(name: str) -> None:
    # A name is part of its page's address.
    if "/" in name or "\\" in name or not any(map(str.isalnum, name)):
        raise RuleError("A name needs a letter or a digit, and cannot hold a slash.")


def _misfits(entry: Entry, after: dict[str, Table[Entry]]) -> Iterator[str]:
    if isinstance(entry, Power):
        yield from (f"{name}: {fault}" for name, fault in faults(entry))
    if isinstance(entry, Monster):
        yield from _missing("powers", entry.powers, after["powers"])
    if isinstance(entry, Kit):
        yield from _missing("contents", entry.contents, after["items"])
    if isinstance(entry, Patron):
        source = entry.list if isinstance(entry, God) else "spells"
        for terms, names in (("cheap", entry.cheap), ("dear", entry.dear)):
            for name in names:
                power = after["powers"].find(name)
                if not (isinstance(power, Power) and source in power.lists):
                    yield f"{terms}: There is no {quoted(name)} on the {source} list."


def _missing(key: str, names: Sequence[str], table: Table[Entry]) -> Iterator[str]:
    return (f"{key}: There is no {table.what} called {quoted(name)}." for name in names if name not in table)
