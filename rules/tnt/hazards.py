"""Falls, fire and recovery."""

from collections.abc import Sequence

from rules.clock import HOUR, MINUTE
from rules.explain import Number
from rules.tnt.arms import UnknownPlus
from rules.tnt.effects import effect_lines
from rules.tnt.values import ARMOUR, Effect
from rules.tnt.view import View

FEET_PER_DIE = 10
DOUSING_TARGET = 10
ANTIDOTE_WINDOW = 5 * MINUTE
COATING_LASTS = 10 * MINUTE


def falling_dice(feet: int) -> int:
    return -(-feet // FEET_PER_DIE)


def magical_protection(view: View, magical: Sequence[Effect]) -> Number:
    """What counts against falls, fire and wards: these effects' armour, and the plus of armour in use."""
    lines = view.armour.lines
    pluses = [line for line in lines if isinstance(line, UnknownPlus) or line.source.endswith(" enhancement")]
    spells = effect_lines(magical).get(ARMOUR, [])
    return Number((*pluses, *spells)).at_least(0, "Never below 0")


def points_recovered(wounded_at: int, since: int, now: int) -> int:
    """How many full hours since the wound end after `since` and by `now`.

    An undo can put the clock back before the wound, whose own moment then earns nothing.
    """
    return (now - wounded_at) // HOUR - (since - wounded_at) // HOUR - (since < wounded_at <= now)
