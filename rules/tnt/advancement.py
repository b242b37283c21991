"""What a level gives, and which Edges can be picked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.errors import RuleError
from rules.tnt.attributes import attribute_named
from rules.tnt.book import Book
from rules.tnt.levels import edges_at_level
from rules.tnt.values import EdgePick, Hero

_PRIMARY_GAIN = 2
_SECONDARY_GAIN = 1


def class_gains(hero: Hero, book: Book) -> dict[str, int]:
    calling = book.classes[hero.character_class]
    primary: dict[str, int] = dict.fromkeys(calling.primary, _PRIMARY_GAIN)
    return primary | dict.fromkeys(calling.secondary, _SECONDARY_GAIN)


def free_points(hero: Hero, book: Book) -> int:
    return book.races[hero.race].points_per_level


def level_gains(hero: Hero, points: Sequence[str], book: Book) -> dict[str, int]:
    """One level's points by attribute. `points` names an attribute for each free point."""
    if len(points) != (allowed := free_points(hero, book)):
        raise RuleError(f"{hero.name} places {allowed} free point{'s' * (allowed != 1)} at each level.")
    return dict(Counter(class_gains(hero, book)) + Counter(map(attribute_named, points)))


def with_gains(hero: Hero, gains: Mapping[str, int]) -> Hero:
    return replace(hero, attributes={name: was + gains.get(name, 0) for name, was in hero.attributes.items()})


def brings_edge(level: int) -> bool:
    return edges_at_level(level) > edges_at_level(level - 1)


def next_edge_level(level: int) -> int:
    return level + 1 if brings_edge(level + 1) else next_edge_level(level + 1)


def picks_owed(hero: Hero, level: int) -> int:
    """Picks earned by `level` and not made, as on a sheet that was typed in without its Edges."""
    return max(edges_at_level(level) - sum(pick.rank for pick in hero.edges), 0)


def next_rank(hero: Hero, name: str, choice: str, book: Book) -> EdgePick:
    """What picking this Edge would give."""
    edge = book.edges[name]
    options = book.choices_for(edge)
    if choice not in (options or ("",)):
        needs = f"needs one of {', '.join(options)}" if options else "takes no choice"
        raise RuleError(f"{edge.name} {needs}.")
    held = next((pick.rank for pick in hero.edges if (pick.edge, pick.choice) == (edge.name, choice)), 0)
    if held >= edge.ranks:
        label = EdgePick(edge.name, held, choice).label
        raise RuleError(f"{hero.name} already has {label}, and it goes no higher.")
    return EdgePick(edge.name, held + 1, choice)


def with_edge(hero: Hero, pick: EdgePick) -> Hero:
    picks = {(each.edge, each.choice): each for each in (*hero.edges, pick)}
    return replace(hero, edges=tuple(picks.values()))
