"""What a sheet shows of each skill: the dice that it gives, and why."""

from dataclasses import dataclass

from rules.explain import Line, Number
from rules.pool.book import Book, Skill
from rules.pool.values import RANKS, Gear, Hero


@dataclass(frozen=True)
class SkillLine:
    """`dice` is the pool with the skill's usual `attribute`."""

    skill: Skill
    level: int
    attribute: str
    dice: Number
    gear: Gear | None

    @property
    def rank(self) -> str:
        return RANKS[self.level]


def skill_line(hero: Hero, book: Book, name: str) -> SkillLine:
    level, attribute = hero.skill(name), book.usual_attribute(name)
    dice = Number.of(attribute, hero.attribute(attribute)).plus(
        Line(f"{name}, {RANKS[level].lower()}", level)
    )
    return SkillLine(book.skill(name), level, attribute, dice, hero.best_gear(name))


def skill_groups(hero: Hero, book: Book) -> dict[str, list[SkillLine]]:
    """Every listed skill, and the character's own, by group."""
    groups: dict[str, list[SkillLine]] = {}
    for name in dict.fromkeys([*book.skills.names, *sorted(hero.skills)]):
        line = skill_line(hero, book, name)
        groups.setdefault(line.skill.group, []).append(line)
    return groups
