"""One fight in plain melee. The forecast fights thousands at once, but only from one start."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from rules.tnt.attributes import INCAPACITATED_AT
from rules.tnt.book import Book
from rules.tnt.creatures import work_out_creature
from rules.tnt.forecast import STALEMATE
from rules.tnt.forecast.throws import DIE_MEAN, DIE_VARIANCE, MOST_TABLED, dice_table
from rules.tnt.house import HouseRules
from rules.tnt.values import Creature

_BITS = 16


@dataclass(slots=True)
class Fighter:
    """A creature has no `dice` of its own: it rolls by its `health`, or by its `boss_mr` if it has one."""

    health: int
    armour: int
    adds: int
    dice: int = 0
    boss_mr: int = 0
    at_back: bool = False
    # A hero's CON before any loss.
    whole: int = 0


def numbers_of(creature: Creature, book: Book) -> tuple[int, int, int, int, int]:
    """What a `Fighter` begins with."""
    view = work_out_creature(creature, book)
    adds = view.melee.adds.value - view.fighting_mr // 2
    return view.health.value, view.armour.value, adds, 0, view.fighting_mr * view.boss


class Melee:
    def __init__(self, house: HouseRules, random: Random) -> None:
        self.injuries = house.injuries_reduce_adds
        self.our_dice, self.their_dice = _thrower(True, random), _thrower(house.monster_criticals, random)

    def fight(self, ours: list[Fighter], theirs: list[Fighter]) -> int:
        """Gives the rounds that it took. Those who fall are taken off their lists."""
        our_dice, their_dice, injuries = self.our_dice, self.their_dice, self.injuries
        for fought in range(1, STALEMATE + 1):
            lead = 0
            for each in ours:
                total = our_dice(each.dice) + each.adds
                if injuries and each.health < each.whole:
                    total -= each.whole - each.health
                if total > 0:
                    lead += total
            for each in theirs:
                mr = each.boss_mr or each.health
                if (total := their_dice(mr // 10 or 1) + (mr >> 1) + each.adds) > 0:
                    lead -= total
            if lead > 0 and not _withstand(theirs, lead, 0):
                return fought
            if lead < 0 and not _withstand(ours, -lead, INCAPACITATED_AT):
                return fought
        return STALEMATE


def _withstand(side: list[Fighter], damage: int, falls_at: int) -> bool:
    """Whether any still stand. What does not divide goes to the hardiest of those in front."""
    share, spare = divmod(damage, len(side))
    fallen = False
    for each in sorted(side, key=_hardiness) if spare else side:
        loss = share + (spare > 0) - each.armour
        spare -= 1
        if loss > 0:
            each.health -= loss
            fallen = fallen or each.health <= falls_at
    if fallen:
        side[:] = [each for each in side if each.health > falls_at]
    return bool(side)


def _hardiness(fighter: Fighter) -> tuple[bool, int]:
    return fighter.at_back, -fighter.health


def _thrower(criticals: bool, random: Random) -> Callable[[int], int]:
    rows, bits = _rows(criticals), random.getrandbits

    def throw(count: int) -> int:
        if count <= MOST_TABLED:
            return rows[count][bits(_BITS)]
        return round(random.gauss(count * DIE_MEAN, (count * DIE_VARIANCE) ** 0.5))

    return throw


@cache
def _rows(criticals: bool) -> Sequence[bytes]:
    return [row.tobytes() for row in dice_table(criticals).reshape(-1, 1 << _BITS)]
