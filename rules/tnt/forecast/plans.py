"""What each combatant does, round by round. A plan depends on no dice, so it serves every simulated fight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from itertools import repeat
from typing import NamedTuple

from rules.tnt.attributes import INCAPACITATED_AT
from rules.tnt.beings import work_out
from rules.tnt.book import Book
from rules.tnt.combat import Carried, Shot, Side, fighter_for
from rules.tnt.combat.make_fighter import keeps_back
from rules.tnt.creatures import CreatureSheet
from rules.tnt.gear import ring_ess
from rules.tnt.powers import Part, Power
from rules.tnt.powers.casting import cost_of, powers_known
from rules.tnt.powers.wards import facing
from rules.tnt.sheet import Sheet
from rules.tnt.values import Creature, Hero, State, Where
from rules.tnt.view import View

# A fight still going after this many rounds is nobody's win.
STALEMATE = 200


class Tactics(StrEnum):
    MELEE = "melee"
    ALL_OUT = "all-out"


class Move(Enum):
    """A VOLLEY is two missiles, with Snap Shot or Quick Throw."""

    STRIKE = auto()
    SHOOT = auto()
    VOLLEY = auto()
    RELOAD = auto()
    CAST = auto()


class Step(NamedTuple):
    """`halves` is what a stunt makes of the attribute adds: 4 in its round, 1 in the next, or else 2.

    A creature's ESS shrinks with its MR, so below `least_mr` it cannot pay for its spell, and strikes.
    """

    move: Move
    halves: int
    least_mr: int = 0


@dataclass(frozen=True, slots=True)
class Entrant:
    """`lent_ess` is the part of their ESS that cannot be spent, such as a Blessing's."""

    being: Hero | Creature
    tags: frozenset[str] = frozenset()
    lent_ess: int = 0
    carried: Carried = field(default_factory=Carried)

    @property
    def all_tags(self) -> frozenset[str]:
        return self.tags.union(self.being.tags) if isinstance(self.being, Creature) else self.tags


@dataclass(frozen=True, slots=True)
class Plan:
    """First the spells, then the shots, then melee. `being` has the armour that counts in this fight."""

    being: Hero | Creature
    view: Sheet | CreatureSheet
    carried: Carried
    at_back: bool
    spell: Power | None = None
    # The ESS that is to spare after each cast.
    spare: Sequence[int] = ()
    shot: Shot | None = None
    stunts: bool = False

    @property
    def casts(self) -> int:
        return len(self.spare)

    def steps(self) -> Iterator[Step]:
        """One for each round, without end."""
        stunted = self.carried.stunted
        for fought, move in enumerate(self._moves()):
            stunt = self.stunts and not stunted and self.attribute_adds(move) > 0
            yield Step(move, 4 if stunt else 1 if stunted else 2, self._least_mr(fought))
            stunted = stunt

    def _least_mr(self, fought: int) -> int:
        if not isinstance(self.view, CreatureSheet) or self.view.boss or fought >= self.casts:
            return 0
        return max(self.view.fighting_mr // 10 - self.spare[fought], 0) * 10

    def attribute_adds(self, move: Move) -> int:
        if not isinstance(self.view, Sheet) or move in (Move.CAST, Move.RELOAD):
            return 0
        return (self.view.melee_adds if move == Move.STRIKE else self.view.missile_adds).value

    def _moves(self) -> Iterator[Move]:
        yield from repeat(Move.CAST, self.casts)
        if self.shot:
            left = STALEMATE if self.shot.left is None else self.shot.left
            if self.shot.rapid:
                yield from repeat(Move.VOLLEY, left // 2)
                left %= 2
            for fired in range(left):
                if self.shot.missile.slow and (fired or self.carried.reloading):
                    yield Move.RELOAD
                yield Move.SHOOT
        yield from repeat(Move.STRIKE)


def plan_side(
    side: Sequence[Entrant], enemies: Sequence[Entrant], book: Book, tactics: Tactics
) -> tuple[Plan, ...]:
    """A plan for each of `side` who is standing."""
    tags = [each.all_tags for each in enemies if work_out(each.being, book).state == State.WELL]
    plans = (_plan(each, tags, book, tactics) for each in side)
    return tuple(plan for plan in plans if plan.view.state == State.WELL)


def spell_damage(spell: Power, view: View, shift: int = 0) -> int:
    """With each score that it is sized by changed by `shift`."""

    def basis(part: Part) -> int:
        names = [spell.might_attribute] if part.basis == "might" else part.basis.split("+")
        return sum(view.current(name).value + shift for name in names)

    harmful = (part for part in spell.parts if part.kind == "damage")
    return sum(max(part.flat or basis(part), 0) * part.factor for part in harmful)


def _plan(entrant: Entrant, enemies: Sequence[frozenset[str]], book: Book, tactics: Tactics) -> Plan:
    being: Hero | Creature = facing(entrant.being, frozenset().union(*enemies))  # type: ignore[type-var]
    view = work_out(being, book)
    plan = Plan(being, view, entrant.carried, keeps_back(being, book))
    if tactics == Tactics.MELEE:
        return plan
    spell = _best_spell(being, view, enemies, book)
    spare = _spare_ess(entrant, view, book, cost_of(being, book, spell).value) if spell else ()
    return replace(plan, spell=spell, spare=spare, shot=_best_shot(being, view, book), stunts=True)


def _best_shot(being: Hero | Creature, view: Sheet | CreatureSheet, book: Book) -> Shot | None:
    if isinstance(being, Creature):
        return fighter_for(0, being, Side.FOES, book, view=view, shoots=being.missile_range).shot()

    def each_round(shot: Shot) -> float:
        return shot.missile.roll.average / (1 + shot.missile.slow) + (shot.rapid.amount if shot.rapid else 0)

    in_hand = {item.label for item in being.items if item.where == Where.WIELDED}
    shots = fighter_for(0, being, Side.PARTY, book, view=view).shots
    spare = (shot for shot in shots if shot.left and not (shot.missile.thrown and shot.key in in_hand))
    best = max(spare, key=each_round, default=None)
    if best is None or each_round(best) > view.melee.average:
        return best
    # A crossbow that is not worth reloading may still be worth the bolt that is in it.
    return replace(best, left=1) if best.missile.roll.average > view.melee.average else None


def _best_spell(
    being: Hero | Creature, view: Sheet | CreatureSheet, enemies: Sequence[frozenset[str]], book: Book
) -> Power | None:
    usable = (
        spell
        for spell in powers_known(being, book)
        if isinstance(being, Hero) or spell.name in being.powers
        if spell.damaging and not spell.ritual and not spell.pays_from_score
        # What else a spell does, such as a stun, is beyond the forecast.
        if all(part.kind in ("damage", "judged") for part in spell.parts)
        if not spell.only or all(tags & set(spell.only) for tags in enemies)
    )
    best = max(usable, key=lambda spell: spell_damage(spell, view), default=None)
    return best if best and spell_damage(best, view) >= view.melee.average else None


def _spare_ess(entrant: Entrant, view: Sheet | CreatureSheet, book: Book, cost: int) -> range:
    kept = 1 if book.house.spent_ess_is_harmless else INCAPACITATED_AT + 1
    rings = ring_ess(entrant.being.items, book) if isinstance(entrant.being, Hero) else 0
    spendable = max(view.current("ESS").value - max(kept, entrant.lent_ess + 1), 0) + rings
    return range(spendable - cost, -1, -cost)
