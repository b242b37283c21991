"""Working out a character, in fixed stages: load, attributes, encumbrance, adds, then arms."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.explain import Line, Number
from rules.money import GP
from rules.tnt import arms
from rules.tnt.arms import Edges, Missile
from rules.tnt.attributes import ATTRIBUTES, INCAPACITATED_AT, MELEE_ATTRIBUTES, adds_for, attribute_named
from rules.tnt.book import Book
from rules.tnt.effects import effect_lines
from rules.tnt.gear import Loadout, ammunition_left, is_carried, sort_gear
from rules.tnt.house import HouseRules
from rules.tnt.levels import level_for_xp, xp_for_level
from rules.tnt.stages import staged, stages_of, with_excused
from rules.tnt.values import ARMOUR, COMBAT, UNKNOWN, Hero, Item, State, Where
from rules.tnt.view import CombatRoll
from rules.tnt.wares import item_weight, magic_kind

_CAPACITY_PER_STR = 100
_DEX_STEP_PER_STR = 10
_LOWEST_LOADED_DEX = 3


@dataclass(frozen=True, slots=True)
class Score:
    """One attribute as it stands. `permanent` is the stored score."""

    attribute: str
    permanent: int
    lost: int
    current: Number
    adds: Number


@dataclass(frozen=True, slots=True)
class Sheet:
    """`next_dex_step` is the load that would cost another point of DEX, or None if no load would."""

    name: str
    level: Number
    next_level_xp: int
    attributes: Mapping[str, Score]
    load: Number
    capacity: Number
    dex_penalty: int
    next_dex_step: int | None
    melee_adds: Number
    missile_adds: Number
    melee: CombatRoll
    missile: Missile | None
    armour: Number
    move: Number
    state: State
    warnings: tuple[str, ...]
    # What Edges and effects add to any combat roll, whatever the weapon.
    bonuses: tuple[Line, ...] = ()

    @property
    def health(self) -> Number:
        return self.attributes["CON"].current

    @property
    def full_health(self) -> int:
        return self.health.value + max(self.attributes["CON"].lost, 0)

    @property
    def hard_ground_move(self) -> Number:
        return self.move.plus(Line("Halved on hard ground", self.move.value // 2 - self.move.value))

    @property
    def criticals(self) -> bool:
        return True

    def current(self, attribute: str) -> Number:
        return self.attributes[attribute_named(attribute)].current

    def save_adds(self, attribute: str) -> Number:
        return self.attributes[attribute_named(attribute)].adds


def work_out_hero(hero: Hero, book: Book) -> Sheet:
    house = book.house
    loadout = sort_gear(hero.items, book)
    effects = effect_lines(hero.effects)
    edges = edges_of(hero, book)
    load = _load(hero, loadout)

    current = _before_load(hero, _amulets(loadout, book), edges, effects)
    strength = max(current["STR"].value, 0)
    capacity = Number.of(f"STR {strength} × {_CAPACITY_PER_STR}", strength * _CAPACITY_PER_STR)
    step = dex_step(strength)
    steps = load.value // step
    unloaded = current["DEX"]
    current["DEX"] = _loaded_dex(unloaded, load.value, step, house)
    can_drop = house.dex_penalty and current["DEX"].value > _LOWEST_LOADED_DEX

    scores = {name: _score(name, hero, number) for name, number in current.items()}
    melee_adds, missile_adds = _combat_adds(scores, house)
    bonuses = arms.edge_lines(edges, "dodge", "the load costs DEX" if house.dex_penalty and steps > 0 else "")
    bonuses += arms.edge_lines(edges, COMBAT) + effects.get(COMBAT, [])
    readiest = arms.readiest_missile(loadout)
    missile = arms.missile_with(*readiest, edges, missile_adds, bonuses, effects) if readiest else None
    overloaded = load.value > capacity.value
    level = level_for_xp(hero.xp)
    state, alarms = _state(hero, current, house)
    if overloaded:
        alarms.append(f"Carrying {load} of at most {capacity}: too much to move.")
    return Sheet(
        name=hero.name,
        level=Number.of(f"{hero.xp:,} XP", level),
        next_level_xp=xp_for_level(level + 1),
        attributes=scores,
        load=load,
        capacity=capacity,
        dex_penalty=unloaded.value - current["DEX"].value,
        next_dex_step=(steps + 1) * step if can_drop else None,
        melee_adds=melee_adds,
        missile_adds=missile_adds,
        melee=arms.melee_roll(loadout, edges, melee_adds, bonuses, effects),
        missile=missile,
        armour=arms.armour_worn(loadout, edges, effects.get(ARMOUR, [])),
        move=_move(current["DEX"].value, overloaded),
        state=state,
        warnings=(*alarms, *_warnings(hero, book, loadout, missile)),
        bonuses=tuple(bonuses),
    )


def dex_step(strength: int) -> int:
    """The load that costs a point of DEX."""
    return max(strength, 1) * _DEX_STEP_PER_STR


def attributes_before_load(hero: Hero, book: Book) -> dict[str, Number]:
    amulets = _amulets(sort_gear(hero.items, book), book)
    return _before_load(hero, amulets, edges_of(hero, book), effect_lines(hero.effects))


def edges_of(hero: Hero, book: Book) -> Edges:
    return [(pick, edge) for pick in hero.edges if (edge := book.edges.find(pick.edge))]


def _load(hero: Hero, loadout: Loadout) -> Number:
    lines = []
    for item, ware in loadout.owned:
        if not ware.weight:
            continue
        source = item.label if item.quantity == 1 else f"{item.label} × {item.quantity}"
        carried = is_carried(item, hero.pack_dropped)
        why = "" if carried else "stored" if item.where == Where.STORED else "the pack is dropped"
        lines.append(Line(source, item_weight(item, ware), carried, why))
    if hero.gold >= GP:
        lines.append(Line("Gold", hero.gold // GP))
    return Number(tuple(lines))


def _before_load(
    hero: Hero, amulets: Mapping[str, list[Line]], edges: Edges, effects: Mapping[str, list[Line]]
) -> dict[str, Number]:
    current, stages = {}, stages_of(hero.effects)
    for name in ATTRIBUTES:
        lines = [Line("Score", hero.attributes[name]), *arms.edge_lines(edges, name)]
        plain = Number((*lines, *amulets.get(name, ()), *effects.get(name, ())))
        left = staged(plain, stages.get(name), hero.lost.get(name, 0), hero.earlier.get(name, 0))
        current[name] = with_excused(left, hero.excused.get(name, 0))
    return current


def _amulets(loadout: Loadout, book: Book) -> dict[str, list[Line]]:
    """Each attribute's lines. One that is not worn is listed as what it seems."""
    found: dict[str, list[tuple[str, Item]]] = {}
    for item, _ in loadout.owned:
        hidden = item.truths if item.where == Where.WORN else ()
        for each in hidden or (item,):
            if each.attribute and magic_kind(each, book) == "amulet":
                found.setdefault(each.attribute, []).append((UNKNOWN if hidden else each.label, each))
    return {name: _amulet_lines(amulets) for name, amulets in found.items()}


def _amulet_lines(amulets: list[tuple[str, Item]]) -> list[Line]:
    worn = [index for index, (_, amulet) in enumerate(amulets) if amulet.where == Where.WORN]
    best = max(worn, key=lambda at: (amulets[at][1].power, amulets[at][0] != UNKNOWN), default=None)
    lines = []
    for index, (source, amulet) in enumerate(amulets):
        if index == best:
            lines.append(Line(source, amulet.power))
        elif source != UNKNOWN:
            why = "only the best amulet counts" if index in worn else "not worn"
            lines.append(Line(source, amulet.power, False, why))
    return lines


def _loaded_dex(dex: Number, load: int, step: int, house: HouseRules) -> Number:
    if load < step:
        return dex
    source = f"Load {load}, at −1 for each {step}"
    if not house.dex_penalty:
        return dex.plus(Line(source, -(load // step), False, "switched off by a house rule"))
    floor = min(dex.value, _LOWEST_LOADED_DEX)
    return dex.plus(Line(source, -(load // step))).at_least(floor, "Load never takes DEX below 3")


def _score(name: str, hero: Hero, current: Number) -> Score:
    adds = Number((Line(f"{name} {current.value}", adds_for(current.value)),))
    return Score(name, hero.attributes[name], hero.lost.get(name, 0), current, adds)


def _combat_adds(scores: Mapping[str, Score], house: HouseRules) -> tuple[Number, Number]:
    melee = [scores[name].adds.lines[0] for name in MELEE_ATTRIBUTES]
    dex = scores["DEX"].adds.lines[0]
    missile = [Line(f"{dex.source}, doubled", 2 * dex.amount), *scores["LUC"].adds.lines]
    if house.injuries_reduce_adds and scores["CON"].lost > 0:
        injuries = Line("Injuries", -scores["CON"].lost)
        melee.append(injuries)
        missile.append(injuries)
    return Number(tuple(melee)), Number(tuple(missile))


def _move(dex: int, overloaded: bool) -> Number:
    move = Number.of(f"DEX {dex} × 2", 2 * dex).at_least(0, "Never below 0")
    return move.at_most(0, "Overloaded") if overloaded else move


def _state(hero: Hero, current: Mapping[str, Number], house: HouseRules) -> tuple[State, list[str]]:
    if hero.dead:
        return State.DEAD, []
    low = {name: number.value for name, number in current.items() if number.value <= INCAPACITATED_AT}
    if house.spent_ess_is_harmless:
        low.pop("ESS", None)
    if not low:
        return State.WELL, []
    state = State.DYING if min(low.values()) <= 0 else State.INCAPACITATED
    causes = ", ".join(f"{name} is {value}" for name, value in low.items())
    return state, [f"{state.capitalize()}: {causes}."]


def _warnings(hero: Hero, book: Book, loadout: Loadout, missile: Missile | None) -> list[str]:
    warnings = [f"{item.label} cannot be {item.where}: {reason}." for item, reason in loadout.unusable]
    unknown = [item.item for item in loadout.unknown]
    unknown += [pick.edge for pick in hero.edges if pick.edge not in book.edges]
    origins = ((hero.race, book.races), (hero.character_class, book.classes))
    patrons = ((hero.god, book.gods), (hero.order, book.orders))
    unknown += [name for name, table in origins + patrons if name and name not in table]
    warnings += [f"{name} is not in the rules, so it counts for nothing." for name in unknown]
    if missile and missile.ammunition and not ammunition_left(loadout, missile.ammunition, hero.pack_dropped):
        warnings.append(f"No {missile.ammunition} at hand for the {missile.weapon}.")
    character_class = book.classes.find(hero.character_class)
    if character_class and character_class.needs_god and not hero.god:
        warnings.append(f"A {character_class.name} needs a god.")
    return warnings
