"""Which powers someone knows, and what each costs them."""

from collections.abc import Iterator, Sequence
from math import ceil

from rules.clock import MINUTE
from rules.errors import RuleError
from rules.explain import Line, Number
from rules.tnt.book import Book
from rules.tnt.entries import Patron
from rules.tnt.powers.schema import Power
from rules.tnt.powers.sizes import even_shares
from rules.tnt.values import Creature, Hero

MAX_STRENGTH = 20
RITUAL_SECONDS_PER_ESS = 10 * MINUTE


def powers_known(caster: Hero | Creature, book: Book) -> list[Power]:
    """A creature may have any power that the GM picks."""
    if isinstance(caster, Creature):
        return list(book.powers)
    source = _magic_of(caster, book)
    if source == "miracles":
        god = book.gods.find(caster.god)
        source = god.list if god else ""
    return [power for power in book.powers if source in power.lists]


def cost_of(
    caster: Hero | Creature,
    book: Book,
    power: Power,
    strength: int = 1,
    level: int = 1,
    surcharge: Sequence[Line] = (),
) -> Number:
    """`level` is the target's. Halves are rounded up once, after every doubling."""
    if not 1 <= strength <= MAX_STRENGTH:
        raise RuleError(f"Strength goes from 1 to {MAX_STRENGTH}.")
    exact = float(power.cost * (level if power.cost_per_level else 1))
    cost = Number.of(f"{power.name} at level {level}" if power.cost_per_level else power.name, int(exact))
    for source, factor in _factors(caster, book, power, strength):
        exact *= factor
        cost = cost.plus(Line(source, ceil(exact) - cost.value))
    return cost.plus(*surcharge)


def costs(caster: Hero | Creature, book: Book) -> dict[str, Number]:
    """Of every power known, at strength 1 and on a level 1 target."""
    return {power.name: cost_of(caster, book, power) for power in powers_known(caster, book)}


def shares(cost: int, helpers: int) -> list[int]:
    """The leader's share and then each helper's. Spare points go one each from the leader on."""
    return even_shares(cost, helpers + 1)


def patron_of(hero: Hero, book: Book) -> Patron | None:
    """The god of one who works miracles, or the order of one who casts spells."""
    if _magic_of(hero, book) == "miracles":
        return book.gods.find(hero.god)
    return book.orders.find(hero.order)


def _magic_of(hero: Hero, book: Book) -> str:
    """A class that has left the Book casts nothing."""
    calling = book.classes.find(hero.character_class)
    return calling.magic if calling else ""


def _factors(caster: Hero | Creature, book: Book, power: Power, strength: int) -> Iterator[tuple[str, float]]:
    if isinstance(caster, Hero):
        calling, patron = book.classes.find(caster.character_class), patron_of(caster, book)
        if calling and calling.cost_factor > 1 and not (patron and patron.waives_class_cost):
            yield f"{calling.name} ×{calling.cost_factor}", calling.cost_factor
        if patron and power.name in patron.cheap:
            yield f"{patron.name} ×½", 0.5
        if patron and power.name in patron.dear:
            yield f"{patron.name} ×2", 2
    if strength > 1:
        yield f"Strength {strength} ×{2 ** (strength - 1):,}", 2 ** (strength - 1)
