"""What the odds ask of a game. A method that takes a step's words reads them once, and gives what does it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rules.adventures.cue_values import Goods
from rules.adventures.odds.draws import Draws
from rules.money import even_shares

NEVER = 1 << 62


class Member(ABC):
    """One character, whom `set_out` makes as they were before any run."""

    __slots__ = ("gold", "name")
    gold: int
    name: str

    @abstractmethod
    def set_out(self) -> None: ...

    @abstractmethod
    def count(self, thing: str) -> int:
        """How many they have within reach."""

    @abstractmethod
    def use_up(self, thing: str, count: int) -> None: ...

    def is_a(self, about: str, name: str) -> bool:
        return False

    def spend(self, gold: int) -> None:
        self.gold -= gold


M = TypeVar("M", bound=Member)


class Party(ABC, Generic[M]):
    """Runs take turns among `rosters`, which are of one size. There is one, unless they were rolled."""

    def __init__(self, rosters: Sequence[Sequence[M]]) -> None:
        self.rosters = rosters
        self.draws = Draws()
        self.living: list[M] = []
        # In seconds. Nothing mends and nobody wakes before `mends_at`.
        self.now, self.mends_at = 0, NEVER
        # The turns taken in fights, each of one combatant in one round.
        self.turns = 0

    def set_out(self, roster: Sequence[M]) -> None:
        for member in roster:
            member.set_out()
        self.living, self.now, self.mends_at = list(roster), 0, 0

    def kill(self, who: Sequence[M]) -> None:
        self.living = [each for each in self.living if each not in who]

    @abstractmethod
    def settle(self) -> bool:
        """Decides the fate of those who are down, and says whether anyone can still act."""

    @abstractmethod
    def mend(self) -> None:
        """Does what time has done by `now`, and moves `mends_at` on."""

    @abstractmethod
    def check(self, what: str) -> Callable[[Sequence[M]], dict[M, bool]]:
        """A save or a test: by each who rolls it, whether they pass."""

    @abstractmethod
    def harm(self, what: str) -> Callable[[Sequence[M]], None]: ...

    @abstractmethod
    def heal(self, what: str) -> Callable[[Sequence[M]], None]: ...

    @abstractmethod
    def fight(self, what: str) -> Callable[[], bool]:
        """Whether it comes to a finish."""

    @abstractmethod
    def loot(self, goods: Goods) -> Callable[[], None]: ...


def take_gold(who: Sequence[Member], owed: int) -> None:
    """As far as they have it, the richest first."""
    for each in sorted(who, key=lambda each: -each.gold):
        part = min(owed, each.gold)
        each.spend(part)
        owed -= part


def pay_toll(who: Sequence[Member], price: int) -> None:
    for each, share in zip(who, even_shares(price, [each.gold for each in who]), strict=True):
        each.spend(share)


def take_things(who: Sequence[Member], thing: str, wanted: int) -> None:
    for each in who:
        if part := min(wanted, each.count(thing)):
            each.use_up(thing, part)
            wanted -= part
