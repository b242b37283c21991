"""The last stage of a sheet: what weapons, armour and Edges make of a character's adds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rules.explain import Line, Number
from rules.tnt.book import UNARMED
from rules.tnt.effects import weapon_target
from rules.tnt.entries import Armour, Edge, RangedWeapon, Shield, Ware, Weapon
from rules.tnt.gear import Loadout
from rules.tnt.values import UNKNOWN, EdgePick, Item, Where
from rules.tnt.view import CombatRoll
from rules.tnt.wares import YARDS_PER_BOW_ADD, item_dice

Edges = Sequence[tuple[EdgePick, Edge]]
AnyWeapon = Weapon | RangedWeapon
EffectLines = Mapping[str, list[Line]]

_FISTS = Line("Unarmed", 1)


class UnknownPlus(Line):
    """The enhancement of something unidentified, which its name does not tell from other lines."""


@dataclass(frozen=True, slots=True)
class Missile:
    """A ranged attack, before any penalty for range or size. `item` is the weapon's `Item.id`."""

    weapon: str
    roll: CombatRoll
    range: Number
    thrown: bool
    ammunition: str = ""
    item: int | str | None = None
    family: str = ""
    slow: bool = False

    def __str__(self) -> str:
        return str(self.roll)


def melee_roll(
    loadout: Loadout, edges: Edges, adds: Number, bonuses: Sequence[Line], effects: EffectLines
) -> CombatRoll:
    dice: list[Line] = []
    enhancements: list[Line] = []
    enchantments: list[Line] = []
    families: set[str] = set()
    for item, ware in loadout.held:
        if isinstance(ware, Weapon):
            dice += _weapon_dice(item, ware, ware.dice)
            if ware.two_handed_bonus:
                why = "" if len(loadout.held) == 1 else "the other hand is full"
                both = item_dice(item.real, ware.dice + ware.two_handed_bonus)
                dice.append(Line("In both hands", both - item_dice(item.real, ware.dice), not why, why))
        elif isinstance(ware, RangedWeapon) and ware.melee_dice:
            dice += _weapon_dice(item, ware, ware.melee_dice)
        else:
            if isinstance(ware, RangedWeapon):
                dice.append(Line(ware.name, ware.dice, False, "not a melee weapon"))
            elif isinstance(ware, Shield) and ware.dice:
                dice.append(Line(ware.name, ware.dice))
            continue
        families.add(ware.family)
        enhancements += _enhancement(item)
        enchantments += effects.get(weapon_target(item.id), ())
    if not families:
        dice.insert(0, _FISTS)
        families.add(UNARMED)
    for item, ware in loadout.owned:
        listed = item.where != Where.STORED and ware.name != UNKNOWN
        if isinstance(ware, Weapon) and listed and not _is_held(item, loadout):
            dice.append(Line(item.label, item_dice(item, ware.dice), False, loadout.why_idle(item)))
    total = adds.plus(*enhancements, *_specialisation(edges, families), *bonuses, *enchantments)
    return CombatRoll(Number(tuple(dice)), total)


def missile_with(
    item: Item, weapon: AnyWeapon, edges: Edges, adds: Number, bonuses: Sequence[Line], effects: EffectLines
) -> Missile:
    ammunition = weapon.ammunition if isinstance(weapon, RangedWeapon) else ""
    making = _bow_making(item)
    further = (Line(line.source, line.amount * YARDS_PER_BOW_ADD) for line in making)
    reach = Number.of(weapon.name, weapon.range).plus(*further)
    yards = reach.value
    for pick, edge in edges:
        if edge.improves == ("shot_range" if ammunition else "throw_range"):
            reach = reach.plus(Line(pick.label, yards * pick.rank))
    bonuses = (*bonuses, *effects.get(weapon_target(item.id), ()))
    total = adds.plus(*making, *_enhancement(item), *_specialisation(edges, {weapon.family}), *bonuses)
    roll = CombatRoll(Number(tuple(_weapon_dice(item, weapon, weapon.dice))), total)
    slow = isinstance(weapon, RangedWeapon) and weapon.slow
    return Missile(item.label, roll, reach, not ammunition, ammunition, item.id, weapon.family, slow)


def armour_worn(loadout: Loadout, edges: Edges, bonuses: Sequence[Line]) -> Number:
    lines: list[Line] = []
    suit = ""
    for item, ware in loadout.owned:
        if not isinstance(ware, Armour | Shield):
            continue
        used = item is loadout.suit or _is_held(item, loadout)
        if ware.name == UNKNOWN and not used:
            continue
        why = "" if used else loadout.why_idle(item)
        lines.append(Line(ware.name, ware.hits, used, why))
        real = item.real if used else item
        if real.cut_down:
            source = f"{ware.name} is cut down" if item.cut_down else UNKNOWN
            lines.append(Line(source, ware.hits // 2 - ware.hits, used, why))
        if used:
            lines += _enhancement(item)
        elif item.plus:
            lines.append(Line(f"{item.item} enhancement", item.plus, False, why))
        if item is loadout.suit:
            suit = real.item
    for pick, edge in edges:
        if edge.improves == "armour":
            fits = not edge.choice or pick.choice == suit
            lines.append(edge_line(pick, edge, "" if fits else f"not wearing {pick.choice}"))
    return Number((*lines, *bonuses)).at_least(0, "Never below 0")


def edge_lines(edges: Edges, target: str, why: str = "") -> list[Line]:
    """What Edges add to "combat", "dodge" or an attribute, unless `why` says that they do not."""
    return [edge_line(pick, edge, why) for pick, edge in edges if edge.improves == target]


def edge_line(pick: EdgePick, edge: Edge, why: str = "") -> Line:
    return Line(pick.label, edge.bonus * pick.rank, not why, why)


def readiest_missile(loadout: Loadout) -> tuple[Item, AnyWeapon] | None:
    """A ranged weapon in hand, else one that is slung, else the weapon in hand that flies furthest."""
    for item, ware in (*loadout.held, *loadout.owned):
        if isinstance(ware, RangedWeapon) and (item.where == Where.WORN or _is_held(item, loadout)):
            return item, ware
    in_hand = [(item, ware) for item, ware in loadout.held if isinstance(ware, Weapon) and ware.range]
    return max(in_hand, key=lambda pair: pair[1].range, default=None)


def _is_held(item: Item, loadout: Loadout) -> bool:
    return any(item is other for other, _ in loadout.held)


def _weapon_dice(item: Item, ware: Ware, dice: int) -> list[Line]:
    lines = [Line(UNKNOWN if ware.name == UNKNOWN else item.item, dice)]
    if item.real.giant:
        source = f"{item.item} is giant" if item.giant else UNKNOWN
        lines.append(Line(source, item_dice(item.real, dice) - dice))
    return lines


def _bow_making(item: Item) -> list[Line]:
    ways = (("built", item.built, item.real.built, 1), ("backed", item.backed, item.real.backed, 2))
    return [
        Line(f"{item.item} is {way}" if seen else UNKNOWN, adds) for way, seen, made, adds in ways if made
    ]


def _enhancement(item: Item) -> list[Line]:
    if not (plus := item.real.plus):
        return []
    return [UnknownPlus(UNKNOWN, plus) if item.truths else Line(f"{item.item} enhancement", plus)]


def _specialisation(edges: Edges, families: Collection[str]) -> list[Line]:
    lines = []
    counted = set()
    picks = [(pick, edge) for pick, edge in edges if edge.improves == "weapon"]
    for pick, edge in sorted(picks, key=lambda pair: -pair[0].rank * pair[1].bonus):
        if edge.choice and pick.choice not in families:
            why = "a weapon is in hand" if pick.choice == UNARMED else f"not using {pick.choice}"
        else:
            why = "specialisation counts once" if edge.name in counted else ""
            counted.add(edge.name)
        lines.append(edge_line(pick, edge, why))
    return lines
