"""What characters and creatures have in common once they are worked out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from rules.explain import Line, Number
from rules.tnt.values import State

_AVERAGE_DIE = 4


@dataclass(frozen=True, slots=True)
class CombatRoll:
    dice: Number
    adds: Number

    @property
    def average(self) -> float:
        """Without criticals."""
        return 3.5 * self.dice.value + self.adds.value

    def __str__(self) -> str:
        return f"{self.dice.value}d{self.adds.value:+d}" if self.adds.value else f"{self.dice.value}d"


class View(Protocol):
    """All that saves, harm and fights need to know. `health` is current CON, or the MR that is left."""

    @property
    def name(self) -> str: ...
    @property
    def state(self) -> State: ...
    @property
    def health(self) -> Number: ...
    @property
    def full_health(self) -> int: ...
    @property
    def melee(self) -> CombatRoll: ...
    @property
    def criticals(self) -> bool: ...
    @property
    def armour(self) -> Number: ...
    def current(self, attribute: str) -> Number: ...
    def save_adds(self, attribute: str) -> Number: ...


def combat_rating(party: Iterable[View]) -> Number:
    """The rule of thumb for a fair total MR: four for each die, plus adds and armour."""
    rating = Number()
    for member in party:
        amount = _AVERAGE_DIE * member.melee.dice.value + member.melee.adds.value + member.armour.value
        able = member.state == State.WELL
        rating = rating.plus(Line(member.name, amount, able, "" if able else member.state.value))
    return rating
