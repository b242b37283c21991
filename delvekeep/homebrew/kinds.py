"""The kinds of entry that the homebrew hub offers. A new kind is one more line in `SHELVES`."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404

from campaign.access import Seat
from delvekeep.homebrew import forms
from delvekeep.homebrew.wording import figures_of
from rules.homebrew.amendments import printed_tables, tables
from rules.tnt.entries import Entry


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
        return figures_of(self.entry)


@dataclass(frozen=True)
class HomebrewKind:
    """A kind with pages of its own names their `route`. For the others the hub draws the list and `form`."""

    key: str
    table: str
    title: str
    about: str
    game: str = "tnt"
    route: str = ""
    form: Any = None

    def holds(self, entry: Entry) -> bool:
        return self.form is None or isinstance(entry, self.form.schema)

    def rows(self, book: Any) -> list["ListedEntry"]:
        """The GM's own, then the printed ones on offer, then the hidden."""
        table, printed = tables(book)[self.table], printed_tables()[self.table]
        rows = [
            ListedEntry(
                entry, next(filter(None, map(printed.find, (entry.name, *entry.aliases))), None), hidden
            )
            for hidden, entries in ((False, table), (True, table.archived))
            for entry in entries
            if self.holds(entry)
        ]
        return sorted(rows, key=lambda row: (row.hidden, not row.own))


SHELVES = [
    HomebrewKind("weapons", "items", "Melee weapons", "Blades, clubs and polearms.", form=forms.WeaponForm),
    HomebrewKind("missiles", "items", "Missile weapons", "Shot or thrown.", form=forms.RangedWeaponForm),
    HomebrewKind("ammunition", "items", "Ammunition", "Counted shot by shot.", form=forms.AmmunitionForm),
    HomebrewKind("armour", "items", "Armour", "Suits, worn one at a time.", form=forms.ArmourForm),
    HomebrewKind("shields", "items", "Shields", "Held in one hand.", form=forms.ShieldForm),
    HomebrewKind("gear", "items", "Gear", "Anything with a price and a weight.", form=forms.GearForm),
    HomebrewKind("wares", "items", "Other wares", "Kits, poisons and magic items.", form=forms.OtherWareForm),
    HomebrewKind("edges", "edges", "Edges", "Picked at every third level.", form=forms.EdgeForm),
    HomebrewKind("races", "races", "Races", "The race roll, and free points.", form=forms.RaceForm),
    HomebrewKind("classes", "classes", "Classes", "What a level gives, and magic.", form=forms.ClassForm),
    HomebrewKind("skills", "skills", "Skills", "With spells and abilities.", "pool", form=forms.SkillForm),
    HomebrewKind("powers", "powers", "Spells and miracles", "Made from the printed effects.", route="powers"),
    HomebrewKind(
        "gods", "gods", "Gods", "Whom people follow, and which miracles come cheap.", route="pantheon"
    ),
    HomebrewKind(
        "orders", "orders", "Orders", "Schools of magic, with cheap and dear spells.", route="orders"
    ),
    HomebrewKind(
        "monsters", "monsters", "Monsters", "The bestiary, which players never see.", route="bestiary"
    ),
]


def shelves(seat: Seat) -> list[HomebrewKind]:
    seat.must_be_gm()
    return [shelf for shelf in SHELVES if shelf.game == seat.game.key]


def shelf_at(seat: Seat, key: str) -> HomebrewKind:
    for shelf in shelves(seat):
        if shelf.key == key and shelf.form:
            return shelf
    raise Http404
