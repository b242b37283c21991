"""One path for characters and creatures alike: working out, harm and healing."""

from dataclasses import replace
from typing import TypeVar, overload

from rules.errors import RuleError
from rules.tnt.attributes import INCAPACITATED_AT, attribute_named
from rules.tnt.book import Book, standard_book
from rules.tnt.creatures import CreatureSheet, work_out_creature
from rules.tnt.sheet import Sheet, work_out_hero
from rules.tnt.values import Creature, Hero

Being = TypeVar("Being", Hero, Creature)


@overload
def work_out(being: Hero, book: Book) -> Sheet: ...
@overload
def work_out(being: Creature, book: Book) -> CreatureSheet: ...
def work_out(being: Hero | Creature, book: Book) -> Sheet | CreatureSheet:
    return work_out_hero(being, book) if isinstance(being, Hero) else work_out_creature(being, book)


def hurt(being: Being, points: int, attribute: str = "CON") -> Being:
    """Lose points, armour having had its say. Values below 0 are kept, since an antidote may yet save."""
    return _change_loss(being, _checked(points), attribute_named(attribute))


def heal(being: Being, points: int, attribute: str = "CON") -> Being:
    """Regain points, up to what was lost."""
    return _change_loss(being, -_checked(points), attribute_named(attribute))


def _checked(points: int) -> int:
    if points < 0:
        raise RuleError("The number of points cannot be negative.")
    return points


def _change_loss(being: Being, change: int, attribute: str) -> Being:
    # Below 0 it is a surplus, which is spent like any other points and which healing leaves alone.
    was = being.lost.get(attribute, 0)
    now = max(was + change, min(was, 0))
    if isinstance(being, Hero):
        lost = {**being.lost, attribute: now}
        return replace(being, lost={name: points for name, points in lost.items() if points})
    if attribute == "ESS":
        return replace(being, spent_ess=now)
    if attribute != "CON":
        raise RuleError(f"{being.name} has a Monster Rating, so only CON and ESS can be lost or regained.")
    return _still_awake(being, replace(being, damage=now))


def _still_awake(before: Creature, after: Creature) -> Creature:
    """A wound lowers ESS along with the MR. Where that alone would fell it, less counts as spent."""
    if before.spent_ess <= 0:
        return after
    had = work_out_creature(before, standard_book()).ess.value
    rested = work_out_creature(replace(after, spent_ess=0), standard_book()).ess.value
    return replace(after, spent_ess=max(min(after.spent_ess, rested - min(had, INCAPACITATED_AT + 1)), 0))
