"""The dice-pool game's character file, which docs/character-file.md describes."""

import json
from dataclasses import asdict
from decimal import Decimal
from functools import partial

from rules.character_files import check_count, entries_of, header, read_fields, read_portrait, write_portrait
from rules.document import Node
from rules.names import checked_name, find_name, match_name, name_key
from rules.pool.book import Book
from rules.pool.coins import COINS, format_coins, parse_coins
from rules.pool.values import ATTRIBUTES, MAX_ATTRIBUTE, MAX_SKILL, RANKS, Gear, Grade, Grant, Health, Hero

RULESET = "pool"
MAX_POINTS = 1_000_000
MAX_BACKSTORY = 20_000
_LINE = 200
_POINTS = ("attribute_points", "skill_points")
_PLAIN_KEYS = (*_POINTS, "backstory", "motivation")
_KEYS = ("name", "attributes", "skills", "health", "coins", "gear", *_PLAIN_KEYS, "grants", "portrait")
_OPTIONAL = ("Emotion", "Magic")
_HEALTH = {
    **{level.value: level for level in Health},
    **{level.label: level for level in Health},
    **dict.fromkeys(("sick", "tired"), Health.INJURED),
}


def read_character(data: bytes, book: Book) -> Hero:
    """The character in a file, with listed skills under their listed names. Refusals name their place."""
    fields = read_fields(data, RULESET, _KEYS)
    scores = fields["attributes"].fields(ATTRIBUTES, partial(match_name, known=ATTRIBUTES, what="attribute"))
    health = fields["health"]
    return Hero(
        name=fields["name"].read(checked_name),
        attributes={
            name: node.whole(1, MAX_ATTRIBUTE)
            for name, node in scores.items()
            if node.given or name not in _OPTIONAL
        },
        skills=_read_skills(fields["skills"], book),
        health=_HEALTH[health.one_of(_HEALTH, "health level")] if health.given else Health.HEALTHY,
        gear=tuple(_read_gear(entry, book) for entry in entries_of(fields["gear"])),
        copper=_read_coins(fields["coins"]),
        attribute_points=fields["attribute_points"].whole(0, MAX_POINTS, default=0),
        skill_points=fields["skill_points"].whole(0, MAX_POINTS, default=0),
        backstory=fields["backstory"].prose(MAX_BACKSTORY),
        motivation=fields["motivation"].line(_LINE),
        grants=tuple(map(_read_grant, entries_of(fields["grants"]))),
        portrait=read_portrait(fields["portrait"]),
    )


def write_character(hero: Hero) -> str:
    gear = [
        {"item": each.name, "grade": each.grade.label.lower(), "skills": each.skills} for each in hero.gear
    ]
    fields = {
        **header(RULESET),
        "name": hero.name,
        "attributes": {name: hero.attributes[name] for name in ATTRIBUTES if name in hero.attributes},
        "skills": dict(hero.skills),
        "health": hero.health.value,
        "coins": format_coins(hero.copper),
        "gear": gear,
        **{key: getattr(hero, key) for key in _PLAIN_KEYS},
        "grants": [asdict(each) for each in hero.grants],
        "portrait": write_portrait(hero.portrait),
    }
    filled = {key: value for key, value in fields.items() if value}
    return json.dumps(filled, indent=2, ensure_ascii=False) + "\n"


def _skill_named(book: Book, typed: str) -> str:
    return book.skill(checked_name(typed)).name


def _read_skills(node: Node, book: Book) -> dict[str, int]:
    if not node.given:
        return {}
    typed = node.names()
    check_count(node, len(typed))
    with node.blamed():
        names = {name_key(name): name for name in map(partial(_skill_named, book), typed)}
    nodes = node.fields(names.values(), lambda key: names[name_key(_skill_named(book, key))])
    return {name: level for name, one in nodes.items() if (level := _read_level(one))}


def _read_level(node: Node) -> int:
    rank = find_name(node.value, RANKS) if isinstance(node.value, str) else None
    return RANKS.index(rank) if rank else node.whole(0, MAX_SKILL)


def _read_gear(entry: Node, book: Book) -> Gear:
    fields = entry.fields(("item", "grade", "skills"))
    grades, typed = {grade.label: grade for grade in Grade}, fields["grade"]
    if isinstance(typed.value, str) and not typed.value.strip().isdigit():
        grade = grades[typed.one_of(grades, "grade")]
    else:
        grade = Grade(typed.whole(1, len(Grade), default=1))
    skills = (node.read(partial(_skill_named, book)) for node in entries_of(fields["skills"]))
    return Gear(fields["item"].read(checked_name), grade, tuple(dict.fromkeys(skills)))


def _read_grant(entry: Node) -> Grant:
    fields = entry.fields((*_POINTS, "reason"))
    points = {key: fields[key].whole(-MAX_POINTS, MAX_POINTS, default=0) for key in _POINTS}
    return Grant(**points, reason=fields["reason"].line(_LINE))


def _read_coins(node: Node) -> int:
    if isinstance(node.value, Decimal):
        return Node(f"{node.value:f}", node.place).read(parse_coins)
    if not node.given or isinstance(node.value, str):
        return node.read(parse_coins) if node.value else 0
    return sum(COINS[coin] * one.whole(0, 10**11, default=0) for coin, one in node.fields(COINS).items())
