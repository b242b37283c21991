"""Where a character comes from, and why they delve."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from rules.dice.rolls import Dice, Rolled, roll_dice
from rules.errors import RuleError
from rules.names import match_name
from rules.tables import printed_rows

TRAVELLING_RACE = "Human"
# Each kind of foreigner, and the attribute that takes their highest roll.
HOMELANDS = {"Northman": "STR", "Southron": "CON", "Corsair": "DEX", "Easterling": "INT"}
MAX_MOTIVATION = 200
MAX_BACKSTORY = 20_000


@dataclass(frozen=True, slots=True)
class Motivation:
    first: int
    last: int
    name: str
    description: str

    def __str__(self) -> str:
        return f"{self.name}: {self.description}"


@cache
def motivations() -> tuple[Motivation, ...]:
    return tuple(Motivation(**row) for row in printed_rows("rules.tnt", "motivations"))


def roll_motivation(dice: Dice, *, villainous: bool) -> tuple[Motivation, int, Rolled]:
    """A hero reads the lower die as the tens, and a villain the higher."""
    rolled = roll_dice(2, dice)
    tens, units = sorted(rolled.faces, reverse=villainous)
    result = 10 * tens + units
    return next(row for row in motivations() if row.first <= result <= row.last), result, rolled


def homeland_for(race: str, typed: str) -> str:
    homeland = match_name(typed, HOMELANDS, "kind of foreigner")
    if race != TRAVELLING_RACE:
        raise RuleError(f"Only a {TRAVELLING_RACE} can be a foreigner.")
    return homeland


def placed_for(homeland: str, attributes: Mapping[str, int]) -> dict[str, int]:
    """The scores with the highest swapped to where a foreigner must have it. A tie needs no swap."""
    scores = dict(attributes)
    if wanted := HOMELANDS.get(homeland):
        best = max(scores, key=scores.__getitem__)
        scores[wanted], scores[best] = scores[best], scores[wanted]
    return scores


def check_homeland(homeland: str, attributes: Mapping[str, int]) -> None:
    if placed_for(homeland, attributes) != attributes:
        raise RuleError(f"As a foreigner ({homeland}), place your highest roll in {HOMELANDS[homeland]}.")
