"""The slow, obvious ways to forecast. The benchmarks race them, and the tests check against them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import icepool

from rules import tnt
from rules.dice.rolls import Dice
from rules.tnt.combat import CombatAction, Declaration, Fighter, Round, Side, fighter_for, play_round, why_not
from rules.tnt.entries import Ammunition
from rules.tnt.forecast import STALEMATE, Matchup, Plan
from rules.tnt.forecast.plans import spell_damage
from rules.tnt.forecast.ranks import Ranks
from rules.tnt.powers.casting import cost_of


def icepool_lead(party: Iterable[tnt.View], foes: Iterable[tnt.View], depth: int) -> icepool.Die[int]:
    """The party's melee total less the foes', following `depth` criticals in a row."""
    ours, theirs = (
        sum((_icepool_total(view, depth) for view in side), icepool.Die([0])) for side in (party, foes)
    )
    return ours - theirs


def _icepool_total(view: tnt.View, depth: int) -> icepool.Die[int]:
    count = view.melee.dice.value
    thrown = total = count @ icepool.d6
    matching = {face * count for face in ([6] if count == 1 else range(1, 7))}
    # Of the ways to throw a multiple of the count, exactly one has every die alike.
    ordinary = {value: ways - (value in matching) for value, ways in thrown.items()}
    for _ in range(depth if view.criticals else 0):
        total = icepool.Die(
            [*ordinary, *(total + value for value in matching)],
            times=[*ordinary.values(), *[1] * len(matching)],
        )
    return (total + view.melee.adds.value).map(lambda value: max(value, 0))


@dataclass(frozen=True)
class Ending:
    winner: Side | None
    rounds: int
    party: list[tnt.State]


def fight_it_out(matchup: Matchup, book: tnt.Book, dice: Dice) -> Ending:
    """One fight through `play_round`. Of a plan it takes the choice of spell and weapon, not the timing."""
    sides = [(plan, Side.PARTY) for plan in _listed(matchup.party)] + [
        (plan, Side.FOES) for plan in _listed(matchup.foes)
    ]
    people = [_Person(id, plan, side, book) for id, (plan, side) in enumerate(sides)]
    rounds, standing = 0, set(Side)
    while len(standing) == 2 and rounds < STALEMATE:
        fighters = [person.fighter for person in people if person.fighter.able]
        played = play_round([people[one.id].declare(fighters) for one in fighters], {}, dice)
        for one in fighters:
            people[one.id].suffer(played)
        rounds, standing = rounds + 1, {person.fighter.side for person in people if person.fighter.able}
    winner = None if len(standing) == 2 else Side.PARTY if Side.PARTY in standing else Side.FOES
    return Ending(
        winner, rounds, [one.fighter.view.state for one in people if one.fighter.side == Side.PARTY]
    )


def _listed(side: Ranks) -> list[Plan]:
    return [side.plans[side.places.index(place)] for place in range(len(side.plans))]


class _Person:
    """Worked out again only after a change, so that the loop is no slower than it need be."""

    def __init__(self, id: int, plan: Plan, side: Side, book: tnt.Book) -> None:
        self.id, self.plan, self.side, self.book = id, plan, side, book
        self.being, self.carried = plan.being, plan.carried
        self.cost = cost_of(plan.being, book, plan.spell).value if plan.spell else 0
        self.fighter = self._muster(plan.view)

    def declare(self, fighters: Sequence[Fighter]) -> Fighter:
        me = (
            replace(self.fighter, carried=self.carried)
            if self.carried != self.fighter.carried
            else self.fighter
        )
        if not self.plan.stunts:
            return me
        said = next(each for each in self._choices(me, fighters) if not why_not(me, each))
        stunt = replace(said, stunt=True)
        if isinstance(me.view, tnt.Sheet) and not why_not(me, stunt):
            adds = me.view.missile_adds if said.act == CombatAction.SHOOT else me.view.melee_adds
            said = stunt if adds.value > 0 else said
        return replace(me, declaration=said)

    def suffer(self, played: Round) -> None:
        before, self.carried = self.being, played.carried[self.id]
        for share in played.shares:
            if share.fighter.id == self.id and share.loss.value:
                self.being = tnt.hurt(self.being, share.loss.value)  # type: ignore[type-var]
        if self.id in played.blasts:
            self.being = tnt.hurt(self.being, self.cost, "ESS")  # type: ignore[type-var]
        if isinstance(self.being, tnt.Hero):
            for spent in played.spent:
                if spent.fighter == self.id:
                    self.being = self._less(self.being, spent.ammunition or spent.weapon, spent.count)
        if self.being is not before:
            self.fighter = self._muster(None)

    def _choices(self, me: Fighter, fighters: Sequence[Fighter]) -> Iterable[Declaration]:
        if (spell := self.plan.spell) and me.view.current("ESS").value - self.cost > 2:
            target = max(
                (one for one in fighters if one.side != me.side), key=lambda one: one.view.health.value
            )
            damage = spell_damage(spell, me.view)
            yield Declaration(
                CombatAction.BLAST,
                spell=spell.name,
                damage=damage,
                targets=(target.id,),
                pierces=spell.pierces,
            )
        if self.plan.shot and not (self.plan.shot.left == 1 and self.carried.reloading):
            yield Declaration(CombatAction.SHOOT, self.plan.shot.key, rapid=True)
            yield Declaration(CombatAction.SHOOT, self.plan.shot.key)
        yield Declaration()

    def _less(self, hero: tnt.Hero, what: str, count: int) -> tnt.Hero:
        items = []
        for item in hero.items:
            ware = tnt.ware_of(item, self.book)
            used = min(count, item.quantity) * (
                what == (ware.kind if isinstance(ware, Ammunition) else item.label)
            )
            count -= used
            if item.quantity > used:
                items.append(replace(item, quantity=item.quantity - used))
        return replace(hero, items=tuple(items))

    def _muster(self, view: tnt.View | None) -> Fighter:
        shoots = self.being.missile_range if isinstance(self.being, tnt.Creature) else 0
        return fighter_for(
            self.id, self.being, self.side, self.book, view=view, casts=bool(self.plan.spell), shoots=shoots
        )
