"""The names that an editor offers for a cue."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from adventures import access
from adventures.adventuring import adventuring
from campaign.access import Seat
from rules.adventures.conditions import read_condition
from rules.adventures.cues import every_step
from rules.adventures.values import Adventure
from rules.errors import RuleError
from world.wiki.directory import Directory


def vocabulary(seat: Seat, adventure: Adventure) -> dict[str, Any]:
    """The game's recipes, and by kind each name as it is shown and as a cue has it, and any finer kind."""
    game, directory, words = adventuring(seat), Directory(seat), remembered_words(adventure)
    pages = [each for each in directory.starting("") if each.key.startswith(("page:", "map:"))]
    names: dict[str, Sequence[tuple[str, ...]]] = {
        "place": [(place.heading, f"[[{adventure.link_to(place)}]]") for place in adventure.places],
        "table": _links(table_names(seat, adventure)),
        "page": [(it.name, f"[[{directory.spelling(it)}]]", it.key.partition(":")[0]) for it in pages],
        "encounter": _links(game.encounters(seat)),
        "word": [(each, each) for each in words],
        "condition": [(each, each) for each in _either_way(words)],
    }
    return {"recipes": [asdict(each) for each in game.recipes(seat.book)], "names": names}


def table_names(seat: Seat, adventure: Adventure) -> list[str]:
    shared = access.random_tables(seat).filter(adventure=None).values_list("name", flat=True)
    return [*(table.name for table in adventure.tables), *shared]


def conditions(seat: Seat, adventure: Adventure) -> list[str]:
    asking = next(each for each in adventuring(seat).recipes(seat.book) if each.word == "if")
    return [*_either_way(remembered_words(adventure)), *asking.blanks[0].choices]


def remembered_words(adventure: Adventure) -> list[str]:
    """Those that its places set, and those that they ask about."""
    words: set[str] = set()
    for place in adventure.places:
        steps = [step for cue in place.parts.cues for step in every_step(cue.steps)]
        words.update(step.what for step in steps if step.word in ("set", "unset"))
        asked = [way.condition.text for way in place.parts.exits if way.condition]
        for text in (*asked, *(step.what for step in steps if step.word == "if")):
            words.update(_words_in(text))
    return sorted(words - {""})


def _words_in(condition: str) -> list[str]:
    try:
        return [clause.what for clause in read_condition(condition).clauses if not clause.about]
    except RuleError:
        return []


def _either_way(words: list[str]) -> list[str]:
    return [*words, *(f"not {each}" for each in words)]


def _links(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, f"[[{name}]]") for name in names]
