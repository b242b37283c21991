"""What it costs to come back."""

from dataclasses import dataclass

from rules.money import GP
from rules.tnt.book import Book
from rules.tnt.values import Hero

CREDIT_ATTRIBUTE = "CHA"
CREDIT_TARGET = 10
_FIRST_PRICE = 100


@dataclass(frozen=True, slots=True)
class Price:
    """Of a character's `number`th return. Gold is in hundredths."""

    number: int
    xp: int
    gold: int
    halved: bool = False


def temple_price(number: int, own_church: bool = False) -> Price:
    amount = (_FIRST_PRICE << (number - 1)) // (2 if own_church else 1)
    return Price(number, amount, amount * GP, own_church)


def miracle_price(number: int) -> Price:
    return Price(number, temple_price(number).xp, 0)


def is_own_church(hero: Hero, god: str, book: Book) -> bool:
    """Anyone may follow a god, but only Clerics and Paladins belong to the church."""
    calling = book.classes.find(hero.character_class)
    return bool(calling and calling.needs_god and god and hero.god == god)
