"""One hero in run after run. A sheet is slow, so each that harm and loot lead to is worked out once."""

from dataclasses import dataclass, replace

from rules.adventures.odds.party import NEVER, Member
from rules.clock import HOUR
from rules.money import GP
from rules.tnt.attributes import ATTRIBUTES, INCAPACITATED_AT, MELEE_ATTRIBUTES
from rules.tnt.combat.make_fighter import keeps_back
from rules.tnt.delving.stock import Kind, Stock
from rules.tnt.gear import is_carried
from rules.tnt.powers.wards import facing
from rules.tnt.sheet import Sheet, attributes_before_load, dex_step, work_out_hero
from rules.tnt.values import Hero

Outfit = tuple[tuple[Kind, int], ...]
NO_TAGS: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Form:
    """What a sheet gives that does not simply fall point for point. `adds` leaves out any for lost CON."""

    dice: int
    adds: int
    armour: int
    dex: int
    capacity: int


class Delver(Member):
    """`whole` has each attribute before losses and load, and `wounded_at` when each wound's hour began."""

    whole: dict[str, int]
    # The least of their attributes. It is true when low enough to fell them, and above that may lag.
    lowest: int

    def __init__(self, hero: Hero, stock: Stock) -> None:
        self.hero, self.stock, self.book, self.name = hero, stock, stock.book, hero.name
        self.at_back = keeps_back(hero, self.book)
        self._vital = [it for it in ATTRIBUTES if it != "ESS" or not self.book.house.spent_ess_is_harmless]
        self._forms: dict[object, Form] = {}
        self._wholes: dict[Outfit, dict[str, int]] = {}
        self._origins: dict[tuple[str, str], bool] = {}
        self._form: Form | None = None
        self.things: dict[Kind, int] = {}
        self.outfit: Outfit = ()
        self.weight = 0
        for item in hero.items:
            if is_carried(item, hero.pack_dropped):
                self.add(stock.kind_of(item), item.quantity)
        self._dress()
        self._start = (self.things, self.weight, self.outfit, self.whole)
        self._lost = {name: hero.lost.get(name, 0) for name in ATTRIBUTES}
        self._wounds = {name: 0 for name, points in hero.lost.items() if points > 0}
        self.set_out()

    def set_out(self) -> None:
        things, self.weight, self.outfit, self.whole = self._start
        self.things, self.gold, self._form = things.copy(), self.hero.gold, None
        self.lost, self.wounded_at = self._lost.copy(), self._wounds.copy()
        self._weigh_up()

    @property
    def load(self) -> int:
        return self.weight + self.gold // GP

    @property
    def room(self) -> int:
        return self.form().capacity - self.load

    @property
    def health(self) -> int:
        return self.whole["CON"] - self.lost["CON"]

    def score(self, attribute: str) -> int:
        return self.form().dex if attribute == "DEX" else self.whole[attribute] - self.lost[attribute]

    def form(self) -> Form:
        if self._form is None:
            self._form = self.form_against(NO_TAGS)
        return self._form

    def form_against(self, tags: frozenset[str]) -> Form:
        lost = self.lost
        step = dex_step(self.whole["STR"] - lost["STR"])
        key = (self.outfit, tags, self.load // step, lost["STR"], lost["DEX"], lost["LUC"])
        if (form := self._forms.get(key)) is None:
            form = self._forms[key] = _form_of(work_out_hero(facing(self._laden(), tags), self.book))
        return form

    def hurt(self, attribute: str, points: int, now: int) -> None:
        self.lost[attribute] += points
        if self.lost[attribute] > 0:
            self.wounded_at.setdefault(attribute, now)
        if attribute in MELEE_ATTRIBUTES:
            self._form = None
        if (left := self.whole[attribute] - self.lost[attribute]) < self.lowest and attribute in self._vital:
            self.lowest = left

    def heal(self, attribute: str, points: int) -> None:
        if attribute not in self.wounded_at:
            return
        self.lost[attribute] = max(self.lost[attribute] - points, 0)
        if not self.lost[attribute]:
            del self.wounded_at[attribute]
        if attribute in MELEE_ATTRIBUTES:
            self._form = None
        if self.lowest <= INCAPACITATED_AT:
            self._weigh_up()

    def recover(self, now: int) -> int:
        """A point for each full hour of each wound. Gives the moment at which the next is due."""
        due = NEVER
        for attribute, since in list(self.wounded_at.items()):
            if hours := (now - since) // HOUR:
                since = self.wounded_at[attribute] = since + hours * HOUR
                self.heal(attribute, hours)
            due = min(due, since + HOUR)
        return due

    def add(self, kind: Kind, count: int) -> None:
        """Or takes away, given less than 0."""
        had = self.things.get(kind, 0)
        self.things[kind] = had + count
        self.weight += kind.weight_of(had + count) - kind.weight_of(had)
        self._form = None

    def spend(self, gold: int) -> None:
        self.gold -= gold
        self._form = None

    def count(self, thing: str) -> int:
        found = 0
        for kind, each in self.stock.holding(thing).items():
            found += each * self.things.get(kind, 0)
        return found

    def use_up(self, thing: str, count: int) -> None:
        holding = self.stock.holding(thing)
        while count and (held := [kind for kind, has in self.things.items() if has and kind in holding]):
            kind = min(held, key=lambda each: each.is_opened_for(thing))
            if kind.is_opened_for(thing):
                self.add(kind, -1)
                for inner, pieces in kind.inside:
                    self.add(inner, pieces)
                continue
            part = min(count, self.things[kind])
            self.add(kind, -part)
            count -= part
            if kind.in_use:
                self._dress()
                self._weigh_up()

    def is_a(self, about: str, name: str) -> bool:
        if (about, name) not in self._origins:
            book, hero = self.book, self.hero
            table, own = (book.races, hero.race) if about == "race" else (book.classes, hero.character_class)
            self._origins[about, name] = table.find(name) is not None and table.find(name) is table.find(own)
        return self._origins[about, name]

    def _weigh_up(self) -> None:
        self.lowest = min(self.whole[name] - self.lost[name] for name in self._vital)

    def _dress(self) -> None:
        self.outfit = tuple((kind, count) for kind, count in self.things.items() if count and kind.in_use)
        if self.outfit not in self._wholes:
            scores = attributes_before_load(self._dressed(), self.book)
            self._wholes[self.outfit] = {it: scores[it].value + self.hero.lost.get(it, 0) for it in scores}
        self.whole = self._wholes[self.outfit]

    def _dressed(self) -> Hero:
        items = tuple(replace(kind.item, quantity=count) for kind, count in self.outfit)
        return replace(self.hero, items=items)

    def _laden(self) -> Hero:
        """Only the weight of a pack matters to a sheet, so coins stand in for it."""
        pack = self.load - sum(kind.weight_of(count) for kind, count in self.outfit)
        lost = {name: self.lost[name] for name in MELEE_ATTRIBUTES}
        return replace(self._dressed(), gold=pack * GP, lost=lost)


def _form_of(sheet: Sheet) -> Form:
    melee, dex = sheet.melee, sheet.current("DEX")
    return Form(melee.dice.value, melee.adds.value, sheet.armour.value, dex.value, sheet.capacity.value)
