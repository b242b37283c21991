"""The kinds of entry that the homebrew hub offers. Each game lists its own."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404

from campaign.access import Seat
from rules import format_money, pool, tnt
from rules.tables import tables
from rules.tnt.entries import Edge, Entry, Shield


@dataclass(frozen=True)
class ListedEntry:
    entry: Entry
    printed: Entry | None
    hidden: bool

    @property
    def own(self) -> bool:
        return self.printed is None

    @property
    def adapted(self) -> bool:
        return self.printed not in (None, self.entry)

    @property
    def mark(self) -> str:
        return "hidden" if self.hidden else "homebrew" if self.own else "adapted" * self.adapted

    @property
    def figures(self) -> str:
        parts = _particulars(self.entry)
        if isinstance(self.entry, tnt.Ware):
            parts += [format_money(self.entry.cost), f"weighs {self.entry.weight:,}"]
        return " · ".join(filter(None, parts))


@dataclass(frozen=True)
class HomebrewKind:
    """A kind with pages of its own names their `route`. For the others the hub draws the list and `form`."""

    key: str
    table: str
    title: str
    about: str
    route: str = ""
    form: Any = None

    def holds(self, entry: Entry) -> bool:
        return self.form is None or isinstance(entry, self.form.schema)

    def rows(self, seat: Seat) -> list["ListedEntry"]:
        """The GM's own, then the printed ones on offer, then the hidden."""
        table, printed = tables(seat.book)[self.table], seat.game.printed_tables[self.table]
        rows = [
            ListedEntry(
                entry, next(filter(None, map(printed.find, (entry.name, *entry.aliases))), None), hidden
            )
            for hidden, entries in ((False, table), (True, table.archived))
            for entry in entries
            if self.holds(entry)
        ]
        return sorted(rows, key=lambda row: (row.hidden, not row.own))


def kinds_of(seat: Seat) -> list[HomebrewKind]:
    seat.must_be_gm()
    return list(seat.game.homebrew_kinds)


def kind_at(seat: Seat, key: str) -> HomebrewKind:
    for kind in kinds_of(seat):
        if kind.key == key and kind.form:
            return kind
    raise Http404


_BONUSES = {
    "combat": "to every combat roll",
    "weapon": "with one weapon family",
    "dodge": "in combat when unencumbered",
    "armour": "to armour",
}


def _particulars(entry: object) -> list[str]:
    match entry:
        case tnt.Weapon():
            thrown = f"thrown {entry.range} yards" * bool(entry.range)
            return [f"{entry.dice}d", entry.kind, entry.family, thrown]
        case tnt.RangedWeapon():
            shoots = entry.ammunition or "thrown"
            return [f"{entry.dice}d", f"{entry.range} yards", shoots, "slow" * entry.slow]
        case tnt.Ammunition():
            return [f"{entry.shots} {entry.kind}"]
        case tnt.Armour() | Shield():
            return [f"stops {entry.hits}"]
        case Edge():
            target = _BONUSES.get(entry.improves, f"to {entry.improves}" * (entry.improves in tnt.ATTRIBUTES))
            return [f"+{entry.bonus} {target}" * bool(target), f"{entry.ranks} ranks" * (entry.ranks > 1)]
        case tnt.Race():
            roll = f"raises {' or '.join(entry.raises)}, lowers {' or '.join(entry.lowers)}" * entry.rolls
            points = entry.points_per_level
            return [roll, f"{points} free point{'s' * (points != 1)} a level", *entry.abilities]
        case tnt.CharacterClass():
            return [f"+2 {', '.join(entry.primary)}", f"+1 {', '.join(entry.secondary)}", entry.magic]
        case pool.Skill():
            return [entry.group, entry.kind * (entry.kind != "skill"), f"usually {entry.attribute}"]
    return []
