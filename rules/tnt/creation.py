"""Making a character: scores, the race roll and starting gear."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from rules.dice.rolls import Dice, Rolled, roll_best, roll_dice
from rules.errors import RuleError
from rules.money import GP
from rules.names import checked_name, match_name
from rules.tnt.attributes import ATTRIBUTES, attribute_named
from rules.tnt.book import Book
from rules.tnt.entries import Race, Weapon
from rules.tnt.gear import unpack
from rules.tnt.values import Hero, Item, Where

STARTING_GOLD = 100 * GP
_LOWEST_AFTER_RACE = 2
_WORN_FROM_KIT = "Normal Clothing"


@dataclass(frozen=True, slots=True)
class RaceRoll:
    high: int
    low: int
    rolled: Rolled


@dataclass(frozen=True, slots=True)
class StartingChoice:
    """`kinds` has the kind of each weapon to pick, and `usual` the picks for someone who makes none."""

    key: str
    label: str
    kinds: tuple[str, ...]
    usual: tuple[str, ...]
    shield: str = ""

    def options(self, book: Book) -> tuple[tuple[Weapon, ...], ...]:
        """For each weapon to pick, those that fit. Where the GM has left none, the usual one stands in."""
        return tuple(
            tuple(weapon for weapon in book.wares(Weapon) if weapon.kind == kind)
            or (cast(Weapon, book.items[usual]),)
            for kind, usual in zip(self.kinds, self.usual, strict=True)
        )

    def picks(self, book: Book, wanted: Sequence[str] = ()) -> list[str]:
        """The wanted weapons, or else the usual ones, with the first that fits for any not on offer."""
        return [
            name if any(weapon.name == name for weapon in options) else options[0].name
            for name, options in zip(wanted or self.usual, self.options(book), strict=True)
        ]


STARTING_CHOICES = {
    choice.key: choice
    for choice in (
        StartingChoice("two-handed", "A two-handed weapon", ("2h",), ("Great Sword",)),
        StartingChoice("polearm", "A polearm", ("polearm",), ("Poleaxe",)),
        StartingChoice(
            "shield", "A hand-and-a-half weapon and a round shield", ("1½h",), ("Long Sword",), "Round Shield"
        ),
        StartingChoice(
            "two-weapons", "A one-handed weapon and a small one", ("1h", "small"), ("Short Sword", "Knife")
        ),
    )
}


def roll_scores(dice: Dice) -> tuple[Rolled, ...]:
    """One roll for each attribute: four dice, without the lowest."""
    return tuple(roll_best(4, 3, dice) for _ in ATTRIBUTES)


def check_assignment(rolls: Sequence[int], attributes: Mapping[str, int]) -> None:
    """Refuse unless every attribute has a score and every roll is used exactly once."""
    if sorted(attributes) != sorted(ATTRIBUTES):
        raise RuleError(f"Give one score to each of {', '.join(ATTRIBUTES)}.")
    if sorted(attributes.values()) != sorted(rolls):
        listed = ", ".join(map(str, sorted(rolls, reverse=True)))
        raise RuleError(f"Use each of your rolls exactly once: {listed}.")


def roll_race(dice: Dice) -> RaceRoll:
    rolled = roll_dice(2, dice)
    return RaceRoll(max(rolled.faces), min(rolled.faces), rolled)


def apply_race_roll(
    attributes: Mapping[str, int], race: Race, roll: RaceRoll, raised: str = "", lowered: str = ""
) -> dict[str, int]:
    """The scores afterwards. `raised` or `lowered` may be left out where the race offers no choice."""
    scores = dict(attributes)
    if race.raises:
        scores[_chosen(raised, race.raises, f"{race.name}: the high die is added to")] += roll.high
    if race.lowers:
        name = _chosen(lowered, race.lowers, f"{race.name}: the low die is taken from")
        scores[name] = max(scores[name] - roll.low, min(scores[name], _LOWEST_AFTER_RACE))
    return scores


def starting_gear(choice: str, book: Book, weapons: Sequence[str] = ()) -> tuple[Item, ...]:
    """The chosen arms in hand, a sheathed dagger, soft leather and the kit unpacked."""
    chosen = STARTING_CHOICES[match_name(choice, STARTING_CHOICES, "starting weapon choice")]
    names = weapons or chosen.picks(book)
    if len(names) != len(chosen.kinds):
        raise RuleError(f"{chosen.label} needs {len(chosen.kinds)} named, not {len(names)}.")
    held = [_one_of(name, options, book) for name, options in zip(names, chosen.options(book), strict=True)]
    if chosen.shield:
        held.append(chosen.shield)
    kit = unpack(Item("Adventurer's Kit", Where.PACK), book)
    return (
        *(Item(name, Where.WIELDED) for name in held),
        Item("Dagger", Where.WORN),
        Item("Soft Leather", Where.WORN),
        *(replace(item, where=Where.WORN) if item.item == _WORN_FROM_KIT else item for item in kit),
    )


def new_hero(
    *,
    name: str,
    race: str,
    character_class: str,
    attributes: Mapping[str, int],
    items: Sequence[Item],
    book: Book,
    god: str = "",
) -> Hero:
    """A level 1 character with the starting gold. `attributes` are the scores after any race roll."""
    calling = book.classes[character_class]
    if calling.needs_god and not god:
        raise RuleError(f"A {calling.name} must choose a god.")
    return Hero(
        name=checked_name(name),
        race=book.races[race].name,
        character_class=calling.name,
        god=book.gods[god].name if god else "",
        gold=STARTING_GOLD,
        attributes={attribute: attributes[attribute] for attribute in ATTRIBUTES},
        items=tuple(items),
    )


def _chosen(typed: str, options: Sequence[str], rule: str) -> str:
    if not typed and len(options) == 1:
        return options[0]
    if not typed or attribute_named(typed) not in options:
        raise RuleError(f"{rule} {' or '.join(options)}.")
    return attribute_named(typed)


def _one_of(name: str, options: Sequence[Weapon], book: Book) -> str:
    ware = book.items[name]
    if ware not in options:
        fitting = ", ".join(weapon.name for weapon in options)
        raise RuleError(f"{ware.name} does not fit this choice. Pick one of {fitting}.")
    return ware.name
