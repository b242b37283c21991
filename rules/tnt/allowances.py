"""What becomes of someone's losses when an effect begins or ends, or an amulet comes off."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import replace

from rules.tnt.attributes import ATTRIBUTES
from rules.tnt.beings import Being, unloaded, with_count, with_loss
from rules.tnt.book import Book
from rules.tnt.effects import floor_of
from rules.tnt.powers.sizes import LOWEST_CURSED
from rules.tnt.stages import Stages, stages_of
from rules.tnt.values import Effect, Hero


def allowed_for(before: Being, after: Being, book: Book, begun: Effect | None = None) -> Being:
    """`after`, with its losses so arranged that the change itself breaks no floor and kills nobody.

    Only an effect that has just `begun`, and lowers an attribute with no floor, is free to do either.
    Losses that are excused so are remembered while the wound lasts, and the next bonus makes them good first.
    Otherwise taking an amulet off and putting it on again would heal.
    """
    struck = _struck(begun) if begun else ()
    had, was, now = unloaded(before, book), stages_of(before.effects), stages_of(after.effects)
    # A creature's ESS follows its MR, so CON comes first. Its other scores cannot fell it.
    for name in ATTRIBUTES if isinstance(after, Hero) else ("CON", "ESS"):
        lost, value = after.lost.get(name, 0), had[name].value
        if excused := after.excused.get(name, 0):
            rise = max(_value(after, book, name) - value, 0)
            after = with_loss(after, name, lost + min(excused, rise))
        after = _floor_kept(after, book, name, value, was.get(name, Stages()), now.get(name, Stages()))
        if name not in struck:
            after = _life_kept(after, book, name, min(value, 1))
        if change := lost - after.lost.get(name, 0):
            after = replace(after, excused=with_count(after.excused, name, excused + change))
    return after


def _struck(effect: Effect) -> Collection[str]:
    return {each.target for each in effect.modifiers if each.amount < 0 and not floor_of(effect, each)}


def _floor_kept(being: Being, book: Book, name: str, had: int, was: Stages, now: Stages) -> Being:
    """Counts as many of the losses as earlier ones as it takes. The value rises with that count."""
    lost, earlier = max(being.lost.get(name, 0), 0), being.earlier.get(name, 0)

    def counting(points: int) -> Being:
        return replace(being, earlier=with_count(being.earlier, name, points))

    def fewest_for(value: int) -> int:
        return bisect_left(range(lost + 1), value, key=lambda points: _value(counting(points), book, name))

    if not (lost and (now.cursed or now.divisor > 1)):
        return counting(0) if earlier else being
    if now.divisor > was.divisor:
        earlier = max(fewest_for(had + 1) - 1, earlier)
    if now.cursed:
        earlier = max(fewest_for(min(had, LOWEST_CURSED)), earlier)
    return counting(min(earlier, lost))


def _life_kept(being: Being, book: Book, name: str, least: int) -> Being:
    if _value(being, book, name) >= least:
        return being
    lost = being.lost.get(name, 0)
    if least == 1 and _value(with_loss(being, name, min(lost, 0)), book, name) < least:
        # No wound is to blame, but a penalty that the bonus had been covering.
        floored = (replace(each, floor=1) if name in _struck(each) else each for each in being.effects)
        being = replace(being, effects=tuple(floored))
    given_back = bisect_left(
        range(max(lost, 0)),
        least,
        key=lambda points: _value(with_loss(being, name, lost - points), book, name),
    )
    return with_loss(being, name, lost - given_back)


def _value(being: Being, book: Book, name: str) -> int:
    return unloaded(being, book)[name].value
