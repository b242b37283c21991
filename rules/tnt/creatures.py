"""Working out a creature from its Monster Rating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.explain import Line, Number
from rules.tnt.attributes import INCAPACITATED_AT, MELEE_ATTRIBUTES, adds_for, attribute_named
from rules.tnt.book import Book
from rules.tnt.effects import effect_lines
from rules.tnt.stages import Stages, staged, stages_of, with_excused
from rules.tnt.values import ARMOUR, COMBAT, Creature, State
from rules.tnt.view import CombatRoll

_BASE_SCORE = 12


@dataclass(frozen=True, slots=True)
class CreatureSheet:
    """`health` is the MR that is left (a boss's CON MR); `fighting_mr` is what it rolls and saves with."""

    name: str
    boss: bool
    fighting_mr: int
    health: Number
    full_health: int
    melee: CombatRoll
    criticals: bool
    armour: Number
    state: State
    effects: Mapping[str, Sequence[Line]]
    stages: Mapping[str, Stages]
    ess: Number
    tags: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    missile_range: int = 0
    powers: tuple[str, ...] = ()

    @property
    def rating(self) -> str:
        """As the rules write it: `24`, or `80/65` for a boss."""
        return f"{self.fighting_mr}/{max(self.health.value, 0)}" if self.boss else str(self.fighting_mr)

    def current(self, attribute: str) -> Number:
        name = attribute_named(attribute)
        if name == "CON":
            return self.health
        if name == "ESS":
            return self.ess
        return staged(_notional(self.fighting_mr, self.effects.get(name, ())), self.stages.get(name), 0, 0)

    def save_adds(self, attribute: str) -> Number:
        name = attribute_named(attribute)
        adds = Number.of(f"MR {self.fighting_mr} ÷ 10", self.fighting_mr // 10)
        if name == "CON":
            return adds
        return adds.plus(*_shifted_adds(self.fighting_mr, self.effects, self.stages, [name]))


def work_out_creature(creature: Creature, book: Book) -> CreatureSheet:
    effects, stages = effect_lines(creature.effects), stages_of(creature.effects)
    base = Line("MR", creature.mr) if creature.con_mr is None else Line("CON MR", creature.con_mr)
    plain = Number((base, *effects.get("CON", ())))
    health = staged(plain, stages.get("CON"), creature.damage, creature.earlier.get("CON", 0), "Damage")
    health = with_excused(health, creature.excused.get("CON", 0))
    whole = health.value + creature.damage
    mr = max(health.value, 0) if creature.con_mr is None else creature.mr
    ess = _ess(creature, mr, max(whole, creature.mr), effects.get("ESS", ()), stages.get("ESS"))
    ess = with_excused(ess, creature.excused.get("ESS", 0))
    adds = Number.of(f"MR {mr} ÷ 2", mr // 2)
    armour = Number.of("Armour", creature.armour) if creature.armour else Number()
    return CreatureSheet(
        name=creature.name,
        boss=creature.con_mr is not None,
        fighting_mr=mr,
        health=health,
        full_health=whole,
        melee=CombatRoll(
            Number.of(f"MR {mr} ÷ 10", mr // 10).at_least(1, "At least one die"),
            adds.plus(*_shifted_adds(mr, effects, stages, MELEE_ATTRIBUTES), *effects.get(COMBAT, ())),
        ),
        criticals=book.house.monster_criticals,
        armour=armour.plus(*effects.get(ARMOUR, ())).at_least(0, "Never below 0"),
        state=_state(creature, health, ess, book),
        effects=effects,
        stages=stages,
        ess=ess,
        tags=creature.tags,
        abilities=creature.abilities,
        missile_range=creature.missile_range,
        powers=creature.powers,
    )


def _notional(mr: int, effects: Sequence[Line]) -> Number:
    return Number((Line(f"{_BASE_SCORE} + MR {mr} ÷ 10", _BASE_SCORE + mr // 10), *effects))


def _ess(
    creature: Creature, mr: int, unwounded_mr: int, effects: Sequence[Line], stages: Stages | None
) -> Number:
    def at(rating: int) -> Number:
        earlier = creature.earlier.get("ESS", 0)
        return staged(_notional(rating, effects), stages, creature.spent_ess, earlier, "Spent")

    if not creature.spent_ess:
        return at(mr)
    return at(mr).at_least(min(at(unwounded_mr).value, 1), "A lower MR never takes the last point")


def _state(creature: Creature, health: Number, ess: Number, book: Book) -> State:
    if health.value <= 0:
        return State.DEAD
    if creature.spent_ess <= 0 or book.house.spent_ess_is_harmless or ess.value > INCAPACITATED_AT:
        return State.WELL
    return State.INCAPACITATED if ess.value > 0 else State.DEAD


def _shifted_adds(
    mr: int, effects: Mapping[str, Sequence[Line]], stages: Mapping[str, Stages], names: Sequence[str]
) -> list[Line]:
    """What effects on its notional scores do to the adds that its MR already gives it."""
    usual = _BASE_SCORE + mr // 10
    lines = []
    for name in names:
        if name not in effects and name not in stages:
            continue
        if shift := staged(_notional(mr, effects.get(name, ())), stages.get(name), 0, 0).value - usual:
            change = adds_for(usual + shift) - adds_for(usual)
            lines.append(Line(f"{name} {shift:+d} from effects", change))
    return lines
