"""What each combatant does, round by round. A plan depends on no dice, so it serves every simulated fight."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from rules.tnt.attributes import INCAPACITATED_AT
from rules.tnt.beings import work_out
from rules.tnt.book import Book
from rules.tnt.casting import cost_of, powers_known
from rules.tnt.creatures import CreatureSheet
from rules.tnt.entries import Ammunition, RangedWeapon
from rules.tnt.gear import is_carried, sort_gear
from rules.tnt.powers import Power
from rules.tnt.powers.warding import facing
from rules.tnt.sheet import Sheet
from rules.tnt.values import Creature, Hero, State, Where
from rules.tnt.view import CombatRoll

# A fight still going after this many rounds is nobody's win.
STALEMATE = 200
_AVERAGE_DIE = 3.5


class Tactics(StrEnum):
    MELEE = "melee"
    ALL_OUT = "all-out"


class Move(Enum):
    STRIKE = auto()
    STUNT = auto()
    RECOVER = auto()
    SHOOT = auto()
    RELOAD = auto()
    CAST = auto()


@dataclass(frozen=True, slots=True)
class Entrant:
    """`lent_ess` is the part of their ESS that cannot be spent, such as a Blessing's."""

    being: Hero | Creature
    tags: frozenset[str] = frozenset()
    lent_ess: int = 0

    @property
    def all_tags(self) -> frozenset[str]:
        return self.tags.union(self.being.tags) if isinstance(self.being, Creature) else self.tags


@dataclass(frozen=True, slots=True)
class Plan:
    """First the spells, then the shots, then melee. `being` has the armour that counts in this fight."""

    being: Hero | Creature
    view: Sheet | CreatureSheet
    spell: Power | None = None
    casts: int = 0
    shots: int = 0
    slow: bool = False
    stunts: bool = False

    def move(self, rounds_fought: int) -> Move:
        if (since := rounds_fought - self.casts) < 0:
            return Move.CAST
        shooting = max(2 * self.shots - 1, 0) if self.slow else self.shots
        if since < shooting:
            return Move.RELOAD if self.slow and since % 2 else Move.SHOOT
        if not self.stunts:
            return Move.STRIKE
        return Move.RECOVER if (since - shooting) % 2 else Move.STUNT


def plan_side(
    side: Sequence[Entrant], enemies: Sequence[Entrant], book: Book, tactics: Tactics
) -> tuple[Plan, ...]:
    """A plan for each of `side` who is standing."""
    tags = [each.all_tags for each in enemies if work_out(each.being, book).state == State.WELL]
    plans = (_plan(each, tags, book, tactics) for each in side)
    return tuple(plan for plan in plans if plan.view.state == State.WELL)


def spell_damage(spell: Power, might: int) -> int:
    return sum(max(part.flat or might, 0) * part.factor for part in spell.parts if part.kind == "damage")


def _plan(entrant: Entrant, enemies: Sequence[frozenset[str]], book: Book, tactics: Tactics) -> Plan:
    being: Hero | Creature = facing(entrant.being, frozenset().union(*enemies))  # type: ignore[type-var]
    view = work_out(being, book)
    if tactics == Tactics.MELEE:
        return Plan(being, view)
    shots, slow = _shots(being, view, book)
    spell = _best_spell(being, view, enemies, book)
    casts = _ess_to_spend(entrant, view, book) // cost_of(being, book, spell).value if spell else 0
    stunts = isinstance(view, Sheet) and view.melee_adds.value > 0
    return Plan(being, view, spell, casts, shots, slow, stunts)


def _average(roll: CombatRoll) -> float:
    return _AVERAGE_DIE * roll.dice.value + roll.adds.value


def _shots(being: Hero | Creature, view: Sheet | CreatureSheet, book: Book) -> tuple[int, bool]:
    """How many shots are worth taking, and whether each needs a round to reload."""
    if isinstance(being, Creature):
        return STALEMATE * bool(being.missile_range), False
    if not (isinstance(view, Sheet) and view.missile and view.missile.ammunition):
        return 0, False
    owned, missile = sort_gear(being.items, book).owned, view.missile
    slow = any(
        isinstance(ware, RangedWeapon) and ware.slow for item, ware in owned if item.label == missile.weapon
    )
    if _average(missile.roll) / (1 + slow) <= _average(view.melee):
        return 0, False
    quivers = (
        item for item, ware in owned if isinstance(ware, Ammunition) and ware.kind == missile.ammunition
    )
    return sum(item.quantity for item in quivers if is_carried(item, being.pack_dropped)), slow


def _best_spell(
    being: Hero | Creature, view: Sheet | CreatureSheet, enemies: Sequence[frozenset[str]], book: Book
) -> Power | None:
    def damage(spell: Power) -> int:
        return spell_damage(spell, view.current(spell.might_attribute).value)

    usable = (
        spell
        for spell in powers_known(being, book)
        if isinstance(being, Hero) or spell.name in being.powers
        if spell.damaging and not spell.ritual and not spell.pays_from_score
        if not spell.only or all(tags & set(spell.only) for tags in enemies)
    )
    best = max(usable, key=damage, default=None)
    return best if best and damage(best) >= _average(view.melee) else None


def _ess_to_spend(entrant: Entrant, view: Sheet | CreatureSheet, book: Book) -> int:
    ess = view.current("ESS").value
    kept = 1 if book.house.spent_ess_is_harmless else INCAPACITATED_AT + 1
    items = entrant.being.items if isinstance(entrant.being, Hero) else ()
    rings = sum(
        item.power - item.spent for item in items if item.item == "Essence Ring" and item.where == Where.WORN
    )
    return max(min(ess - kept, ess - entrant.lent_ess - 1), 0) + rings
