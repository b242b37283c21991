"""From rows to the dice-pool game's values, in one query however many characters there are."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import cast

from campaign.access import Seat
from characters.access import items_by_purse
from characters.models import Character, Item
from rules import pool


@dataclass(frozen=True)
class LoadedPoolCharacter:
    """A character with its gear, as it stood when loaded. After a change, load it again."""

    character: Character
    items: list[Item]
    hero: pool.Hero
    book: pool.Book

    @property
    def health(self) -> pool.Health:
        return self.hero.health

    @property
    def able(self) -> bool:
        return self.health.can_act

    @property
    def attributes(self) -> dict[str, int]:
        """Those in play."""
        return {name: self.hero.attribute(name) for name in self.book.attributes}

    @property
    def skill_names(self) -> list[str]:
        """All that it can test: the trained ones, then the rest of the Book's and its gear's."""
        served = (skill for gear in self.hero.gear for skill in gear.skills)
        return list(dict.fromkeys([*self.hero.skills, *self.book.skills.names, *served]))


def load_pool_characters(seat: Seat, characters: Iterable[Character]) -> list[LoadedPoolCharacter]:
    """`characters` should come with their purses, as `characters.access` loads them."""
    rows, book = list(characters), pool_book(seat)
    owned = items_by_purse(rows)
    return [_loaded(row, owned[row.purse_id], book) for row in rows]


def load_pool_character(seat: Seat, character: Character) -> LoadedPoolCharacter:
    return load_pool_characters(seat, [character])[0]


def gear_of(item: Item, book: pool.Book) -> pool.Gear:
    skills = dict.fromkeys(book.skill(name).name for name in item.skills)
    return pool.Gear(item.name, pool.Grade(item.grade or 1), tuple(skills), item.pk)


def current_skills(stored: Mapping[str, int], book: pool.Book) -> dict[str, int]:
    """Under the names that they have now, since a GM may rename a skill."""
    skills: dict[str, int] = {}
    for typed, dice in stored.items():
        name = book.skill(typed).name
        skills[name] = max(dice, skills.get(name, 0))
    # Postgres keeps no order among an object's keys.
    in_order = sorted(skills, key=lambda name: (-skills[name], name))
    return {name: skills[name] for name in in_order if skills[name]}


def _loaded(row: Character, items: list[Item], book: pool.Book) -> LoadedPoolCharacter:
    hero = pool.Hero(
        name=row.name,
        attributes=dict(row.attributes),
        skills=current_skills(row.skills, book),
        health=pool.Health(row.health or pool.Health.HEALTHY),
        gear=tuple(gear_of(item, book) for item in items),
        copper=row.purse.gold,
        attribute_points=row.attribute_points,
        skill_points=row.skill_points,
        backstory=row.backstory,
    )
    return LoadedPoolCharacter(row, items, hero, book)


def pool_book(seat: Seat) -> pool.Book:
    return cast(pool.Book, seat.book)


def plight(seat: Seat, character: Character) -> str:
    now = load_pool_character(seat, character)
    return "" if now.able else now.health.label.lower()
