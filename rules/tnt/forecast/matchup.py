"""The two sides of a forecast."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import RuleError
from rules.explain import Number
from rules.tnt.book import Book
from rules.tnt.combat import MAX_FIGHTERS, MAX_MR
from rules.tnt.forecast.plans import Entrant, Tactics, plan_side
from rules.tnt.forecast.ranks import Ranks
from rules.tnt.values import Creature
from rules.tnt.view import combat_rating

# Keeps every sum within 32 bits.
_LARGEST = 1_000_000


@dataclass(frozen=True)
class Matchup:
    """Only those who are standing."""

    party: Ranks
    foes: Ranks

    @property
    def size(self) -> int:
        return len(self.party.plans) + len(self.foes.plans)

    @property
    def rating(self) -> Number:
        return combat_rating(plan.view for plan in self.party.plans)

    @property
    def total_mr(self) -> int:
        return sum(view.fighting_mr for view in self.foes.creatures)


def match(
    party: Sequence[Entrant], foes: Sequence[Entrant], book: Book, tactics: Tactics = Tactics.MELEE
) -> Matchup:
    if len(party) + len(foes) > MAX_FIGHTERS:
        raise RuleError(f"A fight holds at most {MAX_FIGHTERS} combatants.")
    creatures = (each.being for each in (*party, *foes) if isinstance(each.being, Creature))
    if any(max(each.mr, each.con_mr or 0) > MAX_MR for each in creatures):
        raise RuleError(f"An MR must be from 1 to {MAX_MR:,}.")
    ours, theirs = plan_side(party, foes, book, tactics), plan_side(foes, party, book, tactics)
    if not ours:
        raise RuleError("Nobody in the party is able to fight, so there is nothing to forecast.")
    if not theirs:
        raise RuleError("No foe is standing, so there is nothing to forecast.")
    for view in (plan.view for plan in (*ours, *theirs)):
        if max(view.health.value, view.armour.value, abs(view.melee.adds.value)) > _LARGEST:
            raise RuleError(f"{view.name} has a number over {_LARGEST:,}, which is too large to forecast.")
    return Matchup(Ranks(ours, book.house), Ranks(theirs, book.house))
