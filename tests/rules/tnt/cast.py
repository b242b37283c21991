"""The characters that these tests share."""

from pathlib import Path

from rules.tnt import ATTRIBUTES, Hero, HouseRules, Item, Where, read_character, standard_book, work_out

BOOK = standard_book()
SAMPLES = Path(__file__).parents[2] / "samples"
ALDRIC, BORIN, SEFA = (
    read_character((SAMPLES / f"{name}.json").read_bytes(), BOOK) for name in ("aldric", "borin", "sefa")
)


def hero(*items, scores=None, **fields):
    """Someone with 12 in everything, and so no adds."""
    attributes = dict.fromkeys(ATTRIBUTES, 12) | (scores or {})
    return Hero(
        name="Tam", race="Human", character_class="Warrior", attributes=attributes, items=items, **fields
    )


def sheet(*items, house=None, **fields):
    return work_out(hero(*items, **fields), BOOK.with_house(HouseRules(**house or {})))


def held(name, **fields):
    return Item(name, Where.WIELDED, **fields)


def worn(name, **fields):
    return Item(name, Where.WORN, **fields)


def idle(number):
    return {line.source: line.why for line in number.lines if not line.applied}
