"""A fight's rows as the rules' fighters, and its round as the dice stand now."""

from dataclasses import dataclass, replace
from functools import cached_property

from campaign.access import Seat
from characters.figures import Figure, figure, figures
from combat import access
from combat.models import Combatant, Fight
from rules.dice import SeededDice
from rules.explain import Line
from rules.tnt.combat import Fighter, FighterRoll, Outcome, Share, Side, rescore_round, settle

SIDE_NAMES = {Side.PARTY: "The party", Side.FOES: "The foes"}


@dataclass(frozen=True)
class Melee:
    """Secrets included. Everything is keyed by the combatant's id. After a change, load it again."""

    fight: Fight
    combatants: dict[int, Combatant]
    fighters: dict[int, Fighter]

    @cached_property
    def rolls(self) -> dict[int, FighterRoll]:
        """The stored dice, scored with today's numbers. Before the roll, only those typed in full."""
        rolls = {}
        for pk, fighter in self.fighters.items():
            faces = self.combatants[pk].faces
            if self.fight.rolled or faces:
                for roll in rescore_round([fighter], {pk: faces}, SeededDice(f"{self.fight.seed}:{pk}")):
                    if self.fight.rolled or len(roll.faces) == len(faces):
                        rolls[pk] = roll
        return rolls

    @cached_property
    def by_the_rules(self) -> Outcome:
        return settle(list(self.fighters.values()), {pk: roll.total.value for pk, roll in self.rolls.items()})

    @cached_property
    def outcome(self) -> Outcome:
        """With the GM's rulings. Only for a round that has been rolled."""
        return replace(self.by_the_rules, shares=tuple(map(self._ruled, self.by_the_rules.shares)))

    @property
    def beaten(self) -> list[Side]:
        """The sides with nobody left standing."""
        standing = {fighter.side for fighter in self.fighters.values() if fighter.able}
        return [side for side in Side if side not in standing]

    def _ruled(self, share: Share) -> Share:
        loss = self.combatants[share.fighter.id].ruled_loss
        if loss is None or loss == share.loss.value:
            return share
        return replace(share, loss=share.loss.plus(Line("The GM's ruling", loss - share.loss.value)))


def melee(seat: Seat, fight: Fight) -> Melee:
    rows = list(access.combatants(fight))
    loaded = figures(seat, (row.character for row in rows))
    pairs = list(zip(rows, loaded, strict=True))
    foes = {
        side: {
            tag for row, each in pairs if row.side != side and each.tags and each.able for tag in each.tags
        }
        for side in Side
    }
    fighters = {row.pk: _fighter(row, each.facing(foes[Side(row.side)])) for row, each in pairs}
    return Melee(fight, {row.pk: row for row in rows}, fighters)


def fighter_of(seat: Seat, combatant: Combatant) -> Fighter:
    return _fighter(combatant, figure(seat, combatant.character))


def _fighter(combatant: Combatant, loaded: Figure) -> Fighter:
    return Fighter(combatant.pk, combatant.character.name, Side(combatant.side), loaded.view)


def verdict(outcome: Outcome) -> str:
    if outcome.winner is None:
        return "A tie: nobody is hurt."
    return f"The party {'wins' if outcome.winner == Side.PARTY else 'loses'} by {outcome.margin:,}."
