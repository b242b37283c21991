"""Which entries of the Book a step of a cue depends on."""

from collections.abc import Iterator
from contextlib import suppress

from rules.adventures.conditions import read_condition
from rules.adventures.cue_values import linked, read_goods
from rules.adventures.cues import Step
from rules.errors import RuleError
from rules.money import parse_money
from rules.tnt.book import Book
from rules.tnt.combat.foe_lines import read_line
from rules.tnt.cues import item_of
from rules.tnt.paper_wares import Wares


def entries_in(step: Step, book: Book) -> Iterator[tuple[str, str]]:
    if step.word == "fight":
        yield from (("monsters", name) for name in _monsters(linked(step.what) or step.what, book))
    elif step.word in ("loot", "lose"):
        items = (item_of(thing, 1, book) for thing in read_goods(step.what, parse_money).things)
        yield from (("items", item.item) for item in items if not item.loot and item.item in book.items)
    elif step.word == "if":
        finders = {
            "has": ("items", Wares(book).find),
            "race": ("races", book.races.find),
            "class": ("classes", book.classes.find),
        }
        for clause in read_condition(step.what).clauses:
            if clause.about in finders and (entry := finders[clause.about][1](clause.what)):
                yield finders[clause.about][0], entry.name


def _monsters(line: str, book: Book) -> list[str]:
    """One that is typed with its MR needs no entry, whatever it is called."""
    kinds = read_line(line, book)
    with suppress(RuleError):
        if read_line(line) == kinds:
            return []
    found = ((book.monsters.find(kind.creature.name), kind.creature) for kind in kinds)
    return [monster.name for monster, creature in found if monster and monster.mr == creature.mr]
