"""What `delvekeep sheet` prints for a character of the dice-pool game."""

from typing import Any

from delvekeep.cli.console import Output
from rules import pool
from rules.pool.character_file import read_character
from rules.pool.coins import format_coins, split
from rules.pool.sheet import SkillLine, skill_line


def pool_sheet(data: bytes) -> Output:
    """Emotion and Magic are in play if the file gives them."""
    hero = read_character(data, pool.standard_book())
    house = pool.HouseRules(emotion="Emotion" in hero.attributes, magic="Magic" in hero.attributes)
    book = pool.standard_book().with_house(house)
    lines = [skill_line(hero, book, name) for name in hero.skills]
    return Output(_text(hero, lines), _data(hero, lines))


def _data(hero: pool.Hero, lines: list[SkillLine]) -> dict[str, Any]:
    return {
        "name": hero.name,
        "ruleset": "pool",
        "attributes": dict(hero.attributes),
        "health": hero.health.value,
        "success_modifier": hero.health.modifier,
        "skills": {
            line.skill.name: {
                "level": line.level,
                "attribute": line.attribute,
                "dice": line.dice.value,
                "gear": int(line.gear.grade) if line.gear else 0,
            }
            for line in lines
        },
        "coins": split(hero.copper),
    }


def _text(hero: pool.Hero, lines: list[SkillLine]) -> str:
    heading = [hero.name, f"{hero.health.label} ({hero.health.effect.lower()}), {format_coins(hero.copper)}"]
    attributes = [f"{name:<18}{score}" for name, score in hero.attributes.items()]
    skills = [
        f"{line.skill.name:<17} {line.rank:<10} {line.dice} dice with {line.attribute}"
        + (f", +{line.gear.grade} from {line.gear.name}" if line.gear else "")
        for line in lines
    ]
    gear = [f"{each.name:<17} {each.grade.label:<10} {', '.join(each.skills)}".rstrip() for each in hero.gear]
    return "\n\n".join("\n".join(section) for section in (heading, attributes, skills, gear) if section)
