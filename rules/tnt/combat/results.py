"""What a played round holds. People are named by `Fighter.id`."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.dice.rolls import Dice, Rolled, roll_successes
from rules.tnt.combat.declarations import Carried
from rules.tnt.combat.outcome import Outcome, Share
from rules.tnt.combat.rolls import FighterRoll
from rules.tnt.saves import Attempt


@dataclass(frozen=True, slots=True)
class Spent:
    """`count` of the `ammunition`, or with none, of the thrown `weapon`, whose `Item.id` is `item`."""

    fighter: int
    weapon: str
    item: int | str | None
    ammunition: str
    count: int


@dataclass(frozen=True, slots=True)
class Poisoning:
    """The dose is gone either way. With no `target` it was wiped off."""

    fighter: int
    target: int | None


@dataclass(frozen=True, slots=True)
class Hold:
    holder: int
    held: int


@dataclass(frozen=True, slots=True)
class Struggle:
    """A round of a hold. `attempts` are the STR rolls of holder and held, if it came to that."""

    hold: Hold
    attempts: tuple[Attempt, Attempt] | None
    freed: bool
    squeeze: int


@dataclass(frozen=True, slots=True)
class Round:
    """One melee's round.

    `outcome` is the main contest and `grapples` are those fought apart from it. `shares` has one entry for
    everyone hit in any of them, by a spell or by a hold: take each `loss` off, and nothing else.
    """

    rolls: tuple[FighterRoll, ...]
    outcome: Outcome
    grapples: tuple[Outcome, ...]
    struggles: tuple[Struggle, ...]
    shares: tuple[Share, ...]
    spent: tuple[Spent, ...]
    poisonings: tuple[Poisoning, ...]
    # Damaging spells, whose harm is in `shares` already. Their cost and their other parts are left to do.
    blasts: tuple[int, ...]
    # Other spells, which take effect now, or were lost to a wound or to poison.
    spells: tuple[int, ...]
    interrupted: tuple[int, ...]
    # Those who drank, or did whatever else took their round.
    acted: tuple[int, ...]
    holds_made: tuple[Hold, ...]
    holds_broken: tuple[Hold, ...]
    # Beaten down to 1 and out of the fight, which a monster's MR alone would not show.
    subdued: tuple[int, ...]
    leaving: tuple[int, ...]
    revealed: tuple[int, ...]
    # The confused who were attacked, which ends it.
    roused: tuple[int, ...]
    carried: Mapping[int, Carried]

    @property
    def faces(self) -> dict[int, tuple[int, ...]]:
        """What to store, and to play the round with again."""
        return {roll.fighter.id: roll.faces for roll in self.rolls}


_FOUND_ON = 5


def recover_ammunition(spent: int, dice: Dice) -> Rolled:
    """A die for each arrow, bolt, bullet or javelin that the winners spent; `total` are found."""
    return roll_successes(spent, _FOUND_ON, dice)
