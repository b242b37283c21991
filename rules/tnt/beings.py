"""One path for characters and creatures alike: working out, harm and healing."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar, overload

from rules.errors import RuleError
from rules.explain import Number
from rules.tnt.attributes import ATTRIBUTES, INCAPACITATED_AT, attribute_named
from rules.tnt.book import Book, standard_book
from rules.tnt.creatures import CreatureSheet, work_out_creature
from rules.tnt.sheet import Sheet, attributes_before_load, work_out_hero
from rules.tnt.values import Creature, Hero

Being = TypeVar("Being", Hero, Creature)


@overload
def work_out(being: Hero, book: Book) -> Sheet: ...
@overload
def work_out(being: Creature, book: Book) -> CreatureSheet: ...
def work_out(being: Hero | Creature, book: Book) -> Sheet | CreatureSheet:
    return work_out_hero(being, book) if isinstance(being, Hero) else work_out_creature(being, book)


def unloaded(being: Hero | Creature, book: Book) -> dict[str, Number]:
    """Every attribute as it stands before the load, which takes nothing below 3."""
    if isinstance(being, Hero):
        return attributes_before_load(being, book)
    view = work_out_creature(being, book)
    return {name: view.current(name) for name in ATTRIBUTES}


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
    after = with_loss(being, attribute, max(was + change, min(was, 0)))
    if isinstance(being, Creature) and attribute == "CON" and being.spent_ess > 0:
        return _still_awake(being, after)
    return after


def with_count(counts: Mapping[str, int], attribute: str, points: int) -> dict[str, int]:
    """A count of 0 is left out."""
    return {name: count for name, count in {**counts, attribute: points}.items() if count}


def with_loss(being: Being, attribute: str, points: int) -> Being:
    """The latest losses are the first to mend."""
    if being.earlier.get(attribute, 0) > max(points, 0):
        being = replace(being, earlier=with_count(being.earlier, attribute, max(points, 0)))
    if points <= 0 and attribute in being.excused:
        being = replace(being, excused=with_count(being.excused, attribute, 0))
    if isinstance(being, Hero):
        return replace(being, lost=with_count(being.lost, attribute, points))
    if attribute not in ("CON", "ESS"):
        raise RuleError(f"{being.name} has a Monster Rating, so only CON and ESS can be lost or regained.")
    return replace(being, damage=points) if attribute == "CON" else replace(being, spent_ess=points)


def _still_awake(before: Creature, after: Creature) -> Creature:
    """A wound lowers ESS along with the MR. Where that alone would fell it, less counts as spent."""

    def ess(creature: Creature) -> int:
        return work_out_creature(creature, standard_book()).ess.value

    least = min(ess(before), INCAPACITATED_AT + 1)
    while after.spent_ess > 0 and (short := least - ess(after)) > 0:
        after = with_loss(after, "ESS", max(after.spent_ess - short, 0))
    return after
