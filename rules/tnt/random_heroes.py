"""A playable character at one click, made by the same steps as any other."""

from collections.abc import Sequence

from rules.dice.rolls import Dice, pick
from rules.errors import RuleError
from rules.tnt.attributes import ATTRIBUTES
from rules.tnt.book import Book
from rules.tnt.creation import (
    STARTING_CHOICES,
    apply_race_roll,
    new_hero,
    roll_race,
    roll_scores,
    starting_gear,
)
from rules.tnt.entries import CharacterClass, Race
from rules.tnt.sheet import work_out_hero
from rules.tnt.values import Hero, Item, State

_ATTEMPTS = 100
_OPENINGS = "Ad Bel Bran Cor Dag Ed Fen Gar Hal Is Jor Kes Lor Mar Ner Os Per Quen Rud Sel Tam Ul Vor Wen Yr"
_MIDDLES = "a e i o an er il or"
_ENDINGS = "bert da dric fa gan grim ka lin mund na ric sa ska tha wick wyn"


def random_hero(dice: Dice, book: Book, *, name: str = "", race: str = "", character_class: str = "") -> Hero:
    """Whatever is not given is rolled. Scores that leave the hero unable to act or move are rolled again."""
    people = book.races[race] if race else pick(tuple(book.races), dice)
    calling = book.classes[character_class] if character_class else pick(tuple(book.classes), dice)
    name = name.strip() or random_name(dice)
    god = _god_for(people, dice, book) if calling.needs_god else ""
    for _ in range(_ATTEMPTS):
        hero = new_hero(
            name=name,
            race=people.name,
            character_class=calling.name,
            god=god,
            attributes=_attributes(people, calling, dice),
            items=_gear(calling, dice, book),
            book=book,
        )
        sheet = work_out_hero(hero, book)
        if sheet.state == State.WELL and sheet.move.value > 0:
            return hero
    raise RuleError(f"The dice gave no playable {people.name} {calling.name} in {_ATTEMPTS} tries.")


def random_name(dice: Dice) -> str:
    middle = pick(_MIDDLES.split(), dice) if dice.roll(2) == 1 else ""
    return pick(_OPENINGS.split(), dice) + middle + pick(_ENDINGS.split(), dice)


def suggest_assignment(rolls: Sequence[int], calling: CharacterClass) -> dict[str, int]:
    """The best rolls where this class needs them most."""
    placed = dict(zip(_priorities(calling), sorted(rolls, reverse=True), strict=True))
    return {attribute: placed[attribute] for attribute in ATTRIBUTES}


def _priorities(calling: CharacterClass) -> list[str]:
    # STR comes early for everyone, because starting gear weighs over 700.
    power = {"spells": ["INT"], "miracles": ["CHA"]}.get(calling.magic, [])
    essence = ["ESS"] if calling.magic else []
    wanted = [*calling.primary, *power, "STR", "DEX", "CON", *essence, "LUC", *calling.secondary, *ATTRIBUTES]
    return list(dict.fromkeys(wanted))


def _attributes(race: Race, calling: CharacterClass, dice: Dice) -> dict[str, int]:
    scores = suggest_assignment([rolled.total for rolled in roll_scores(dice)], calling)
    if not race.rolls:
        return scores
    rank = _priorities(calling).index
    raised = min(race.raises, key=rank, default="")
    lowered = max(race.lowers, key=rank, default="")
    return apply_race_roll(scores, race, roll_race(dice), raised, lowered)


def _gear(calling: CharacterClass, dice: Dice, book: Book) -> tuple[Item, ...]:
    if calling.magic and calling.cost_factor == 1:
        wanted = ["Heavy Mace" if calling.needs_god else "Staff"]
        return starting_gear("shield", book, STARTING_CHOICES["shield"].picks(book, wanted))
    choice = pick(tuple(STARTING_CHOICES.values()), dice)
    return starting_gear(choice.key, book, [pick(options, dice).name for options in choice.options(book)])


def _god_for(race: Race, dice: Dice, book: Book) -> str:
    good = [god for god in book.gods if god.list == "good"] or list(book.gods)
    return pick([god for god in good if god.people == race.people] or good, dice).name
