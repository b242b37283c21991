"""Working out one attribute, in fixed stages, so that the order in which effects began never matters.

1. The score, Edges, the best amulet and plain effects.
2. Reductions that leave at least 1, such as Transform's.
3. Growth.
4. Earlier losses: those that a Curse or a shrinking found, and so allows for.
5. Shrinking.
6. Curses, which leave at least 3.
7. All other losses.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import prod

from rules.explain import Line, Number
from rules.tnt.effects import floor_of, ranked
from rules.tnt.powers.sizes import LOWEST_CURSED
from rules.tnt.values import UNKNOWN, Effect

# Growth of many names multiplies, and what follows from a score has to fit the database.
_MOST_GROWN = 1_000_000_000
# A line, and its floor or its factor.
Step = tuple[Line, int]


@dataclass(slots=True)
class Stages:
    """What effects do to one attribute beyond adding to it."""

    reductions: list[Step] = field(default_factory=list)
    growth: list[Step] = field(default_factory=list)
    shrinking: list[Step] = field(default_factory=list)
    curses: list[Step] = field(default_factory=list)

    @property
    def cursed(self) -> bool:
        return any(line.applied for line, _ in self.curses)

    @property
    def divisor(self) -> int:
        return prod(factor for line, factor in self.shrinking if line.applied)


def enlarged(scale: int) -> dict[str, bool]:
    """The attributes that a change of size touches, and whether each is multiplied or divided."""
    return {"STR": scale > 0, "CON": scale > 0, "DEX": scale < 0} if scale else {}


def stages_of(effects: Sequence[Effect]) -> dict[str, Stages]:
    """Only for the attributes that have any."""
    found: dict[str, Stages] = {}
    for effect, source, why in ranked(effects):
        for modifier in effect.modifiers:
            if floor := floor_of(effect, modifier):
                stages = found.setdefault(modifier.target, Stages())
                steps = stages.curses if floor >= LOWEST_CURSED else stages.reductions
                steps.append((Line(source, modifier.amount, not why, why), floor))
        factor = abs(effect.scale)
        for name, larger in enlarged(effect.scale).items():
            stages = found.setdefault(name, Stages())
            line = Line(f"{source}, {'×' if larger else '÷'} {factor}", 0, not why, why)
            (stages.growth if larger else stages.shrinking).append((line, factor))
    return found


def staged(plain: Number, stages: Stages | None, lost: int, earlier: int, loss: str = "Lost") -> Number:
    """`plain` is the first stage. `earlier` is part of `lost`, and `loss` is what their lines are called."""
    if stages is None:
        return _less(plain, lost, loss)
    number = _lowered(plain, stages.reductions)
    for line, factor in stages.growth:
        number = _scaled(number, line, min(number.value * factor, max(number.value, _MOST_GROWN)))
    earlier = max(min(earlier, lost), 0) if stages.curses or stages.shrinking else 0
    number = _less(number, earlier, f"{loss} earlier")
    for line, factor in stages.shrinking:
        number = _scaled(number, line, max(number.value // factor, 1))
    return _less(_lowered(number, stages.curses), lost - earlier, loss)


def with_excused(number: Number, excused: int) -> Number:
    why = "its ending left 1, and the next bonus makes this good first"
    return number.plus(Line("Lost under a bonus", -excused, False, why)) if excused else number


def _less(number: Number, lost: int, source: str) -> Number:
    if not lost:
        return number
    return number.plus(Line(source if lost > 0 else "Beyond the score, until spent", -lost))


def _scaled(number: Number, line: Line, result: int) -> Number:
    change = result - number.value if number.value > 0 else 0
    return number.plus(Line(line.source, change, line.applied, line.why))


def _lowered(number: Number, steps: list[Step]) -> Number:
    for line, floor in sorted(steps, key=lambda step: step[1]):
        lowest = min(number.value, floor)
        if line.source == UNKNOWN:
            # Its size and its floor would tell what it is, so only what it takes is shown.
            line = replace(line, amount=max(line.amount, lowest - number.value))
        number = number.plus(line).at_least(lowest, f"{line.source} takes nothing below {floor}")
    return number
