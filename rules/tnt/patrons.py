"""What a god or an order has to offer, for those who are choosing one."""

from dataclasses import dataclass

from rules.explain import Number
from rules.tnt.attributes import ATTRIBUTES
from rules.tnt.book import Book
from rules.tnt.entries import CharacterClass, God, Patron
from rules.tnt.powers.casting import costs
from rules.tnt.powers.schema import Power
from rules.tnt.values import Hero


@dataclass(frozen=True)
class PatronBenefits:
    """`costs` has one for each of the patron's `callings`, at strength 1."""

    power: Power
    terms: str
    costs: list[Number]


def callings(patron: Patron, book: Book) -> list[CharacterClass]:
    magic = "miracles" if isinstance(patron, God) else "spells"
    casters = (calling for calling in book.classes if calling.magic == magic)
    return sorted(casters, key=lambda calling: calling.cost_factor)


def offerings(patron: Patron, book: Book) -> list[PatronBenefits]:
    """Every power that its followers cast: the cheap first and the dear last."""
    source = patron.list if isinstance(patron, God) else "spells"
    prices = [costs(_follower(patron, calling), book) for calling in callings(patron, book)]
    terms = dict.fromkeys(patron.cheap, "cheap") | dict.fromkeys(patron.dear, "dear")
    found = [
        PatronBenefits(power, terms.get(power.name, ""), [each[power.name] for each in prices])
        for power in book.powers
        if source in power.lists
    ]
    return sorted(found, key=lambda each: ("cheap", "", "dear").index(each.terms))


def _follower(patron: Patron, calling: CharacterClass) -> Hero:
    god, order = (patron.name, "") if isinstance(patron, God) else ("", patron.name)
    scores = dict.fromkeys(ATTRIBUTES, 10)
    return Hero(name="", race="", character_class=calling.name, god=god, order=order, attributes=scores)
