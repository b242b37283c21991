"""Who is in a melee."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from rules.explain import Line, Number
from rules.tnt.arms import Missile
from rules.tnt.beings import work_out
from rules.tnt.book import Book
from rules.tnt.combat.declarations import Carried, Declaration
from rules.tnt.creatures import CreatureSheet
from rules.tnt.powers.wards import facing
from rules.tnt.values import Creature, Hero, State
from rules.tnt.view import CombatRoll, View

MAX_FIGHTERS = 200
MAX_MR = 10_000


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"


@dataclass(frozen=True, slots=True)
class Shot:
    """One way to shoot or throw. `left` is None where nobody counts; `rapid` is what an Edge adds for two."""

    missile: Missile
    left: int | None = None
    rapid: Line | None = None

    @property
    def key(self) -> str:
        return self.missile.weapon


@dataclass(frozen=True, slots=True)
class Fighter:
    """`id` is the caller's own, and unique in the melee. `fighter_for` fills in what gear and Edges give.

    `at_back` marks a Wizard, who takes a spare point of damage last, as do those who cast or shoot.
    `poisoned` means that the weapon in use carries a dose.
    """

    id: int
    name: str
    side: Side
    view: View
    at_back: bool = False
    declaration: Declaration = field(default_factory=Declaration)
    carried: Carried = field(default_factory=Carried)
    conditions: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()
    poisoned: bool = False
    casts: bool = False
    shots: tuple[Shot, ...] = ()
    bodyguard: bool = False
    polearm: bool = False
    hands_free: bool = True
    unarmed: CombatRoll | None = None
    # Gives this round's dice if no faces are stored. See `bulk`.
    seed: int | None = None
    # Hurt since declaring, by something other than the round's blows, which breaks a spell all the same.
    shaken: bool = False
    # Only for one whose armour depends on who attacks.
    warded: tuple[Hero | Creature, Book] | None = field(default=None, repr=False, compare=False)

    @property
    def able(self) -> bool:
        """The fallen neither roll nor take a share."""
        return self.view.state == State.WELL

    @property
    def monster(self) -> bool:
        return isinstance(self.view, CreatureSheet)

    def shot(self, key: str = "") -> Shot | None:
        """The weapon of that key, or with no key the readiest."""
        return next((shot for shot in self.shots if key in ("", shot.key)), None)

    def armour_against(self, tags: Collection[str]) -> Number:
        if self.warded is None or not tags:
            return self.view.armour
        being, book = self.warded
        return work_out(facing(being, tags), book).armour  # type: ignore[type-var]


def difficulty_rating(mr: int, abilities: int = 0) -> Number:
    """A tenth more for each special ability, not compounded. It changes no roll."""
    rating = Number.of("MR", mr)
    if not abilities:
        return rating
    counted = "1 special ability" if abilities == 1 else f"{abilities} special abilities"
    return rating.plus(Line(f"{counted}, at 10% each", mr * abilities // 10))
