"""From rows to the rules' values and a worked-out sheet, in the same few queries however many there are."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import cast

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils.functional import SimpleLazyObject, cached_property

from campaign.access import Seat
from campaign.engine.refusal import Refusal
from campaign.live.memo import held
from characters.access import items_by_purse
from characters.models import Character, Effect, Item
from plumbing.prepared import prepared
from rules import tnt
from rules.tnt.effects import weapon_target
from rules.tnt.gear import is_carried
from rules.tnt.powers.conditions import EVIL
from rules.tnt.powers.wards import facing


@dataclass(frozen=True)
class LoadedCharacter:
    """A character with all that it owns, as it stood when loaded. After a change, load it again."""

    character: Character
    items: list[Item]
    being: tnt.Hero | tnt.Creature
    book: tnt.Book
    # Secret ones too: pages show them through `characters.harm.conditions`.
    effects: list[Effect]

    @cached_property
    def view(self) -> tnt.Sheet | tnt.CreatureSheet:
        return tnt.work_out(self.being, self.book)

    @property
    def hero(self) -> tnt.Hero:
        if not isinstance(self.being, tnt.Hero):
            raise Refusal(f"{self.character} has a Monster Rating, and that needs a full sheet.")
        return self.being

    @property
    def sheet(self) -> tnt.Sheet:
        return self.view if isinstance(self.view, tnt.Sheet) else tnt.work_out(self.hero, self.book)

    @property
    def able(self) -> bool:
        return self.view.state == tnt.State.WELL

    @property
    def carried(self) -> list[tuple[Item, tnt.Item]]:
        """The items within reach, each with its value."""
        values = self.being.items if isinstance(self.being, tnt.Hero) else [item.value for item in self.items]
        pairs = zip(self.items, values, strict=True)
        return [pair for pair in pairs if is_carried(pair[1], self.character.pack_dropped)]

    @property
    def tags(self) -> frozenset[str]:
        god = self.book.gods.find(self.character.god) if self.character.god else None
        return frozenset([*self.character.tags, *([EVIL] if god and god.list == "evil" else [])])

    @property
    def conditions(self) -> frozenset[str]:
        """Such as those in `rules.tnt.powers.conditions`."""
        return frozenset(effect.condition for effect in self.effects if effect.condition)

    @property
    def spendable_ess(self) -> int:
        """Current ESS, less what a Blessing lends."""
        blessings = {effect.name for effect in self.effects if effect.part == "raise"}
        ess = self.view.current("ESS")
        return ess.value - sum(line.amount for line in ess.lines if line.applied and line.source in blessings)

    def facing(self, tags: Collection[str]) -> "LoadedCharacter":
        """With the armour that it has against attackers who have these tags."""
        if not any(effect.against for effect in self.being.effects):
            return self
        return replace(self, being=facing(self.being, tags))  # type: ignore[type-var]


def load_characters(seat: Seat, characters: Iterable[Character]) -> list[LoadedCharacter]:
    """`characters` should come with their purses, as `characters.access` loads them."""
    return load_under(seat.book, characters)


def load_on_show(seat: Seat, characters: Iterable[Character]) -> list[LoadedCharacter]:
    """For live pages, which share them: the rows must be as they were loaded, and stay so."""
    rows = list(characters)
    with held(seat) as kept:
        if missing := [row for row in rows if (LoadedCharacter, row.pk) not in kept]:
            kept |= {(LoadedCharacter, each.character.pk): each for each in load_characters(seat, missing)}
        return [kept[LoadedCharacter, row.pk] for row in rows]


def load_on_demand(seat: Seat, characters: Sequence[Character]) -> list[LoadedCharacter]:
    """For screens that every game shares. All are loaded when one is first read, and until then none."""
    loaded = cache(lambda: {each.character.pk: each for each in load_on_show(seat, characters)})

    def of(character: Character) -> LoadedCharacter:
        return cast(LoadedCharacter, SimpleLazyObject(lambda: loaded()[character.pk]))

    return [of(character) for character in characters]


def load_under(book: tnt.Book, characters: Iterable[Character]) -> list[LoadedCharacter]:
    rows = list(characters)
    owned = items_by_purse(rows)
    lasting: dict[int, list[Effect]] = defaultdict(list)
    for effect in _effects_on([row.pk for row in rows]):
        lasting[effect.character_id].append(effect)
    return [_loaded(row, owned[row.purse_id], lasting[row.pk], book) for row in rows]


def load_character(seat: Seat, character: Character) -> LoadedCharacter:
    return load_characters(seat, [character])[0]


@prepared
def _effects_on(character_ids: list[int]) -> QuerySet[Effect]:
    effects = Effect.objects.annotate(cast_by=Coalesce("caster__borrower", "caster__player"))  # type: ignore[no-redef]
    return effects.filter(character__in=character_ids)


def _loaded(row: Character, items: list[Item], effects: list[Effect], book: tnt.Book) -> LoadedCharacter:
    being = replace(_being(row, items), effects=tuple(_value(effect, items) for effect in effects))
    return LoadedCharacter(row, items, being, book, effects)


def _value(effect: Effect, items: list[Item]) -> tnt.Effect:
    if effect.part != "enchant":
        return effect.value
    in_use = (item for item in items if item.where in (tnt.Where.WIELDED, tnt.Where.WORN))
    item = next((item for item in in_use if item.mark == effect.source), None)
    if item is None:
        return replace(effect.value, idle="not wielded or worn")
    if bonus := effect.modifiers.get(tnt.COMBAT):
        return replace(effect.value, modifiers=(tnt.Modifier(weapon_target(item.pk), bonus),))
    return effect.value


def _being(row: Character, items: list[Item]) -> tnt.Hero | tnt.Creature:
    if row.mr is not None:
        return tnt.Creature(
            row.name,
            row.mr,
            row.con_mr,
            row.lost.get("CON", 0),
            row.armour,
            tags=tuple(row.tags),
            abilities=tuple(row.abilities),
            missile_range=row.missile_range,
            powers=tuple(row.powers),
            spent_ess=row.lost.get("ESS", 0),
            earlier=dict(row.lost_earlier),
            excused=dict(row.lost_excused),
        )
    return tnt.Hero(
        name=row.name,
        race=row.race,
        character_class=row.character_class,
        god=row.god,
        order=row.order,
        homeland=row.homeland,
        motivation=row.motivation,
        backstory=row.backstory,
        attributes=dict(row.attributes),
        lost=dict(row.lost),
        earlier=dict(row.lost_earlier),
        excused=dict(row.lost_excused),
        xp=row.xp,
        gold=row.purse.gold,
        edges=tuple(tnt.EdgePick(**pick) for pick in row.edges),
        items=tuple(item.value for item in items),
        pack_dropped=row.pack_dropped,
        dead=row.dead,
    )


def plight(seat: Seat, character: Character) -> str:
    now = load_character(seat, character)
    return "" if now.able else now.view.state.value
