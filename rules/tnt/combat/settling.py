"""From the fighters' totals to who won the round and what the losers suffer. No dice are thrown here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.errors import RuleError
from rules.explain import Line, Number
from rules.tnt.combat.fighters import Fighter, Side


@dataclass(frozen=True, slots=True)
class Share:
    """One loser's part of the damage. `loss` is the CON or MR that goes once armour has had its say."""

    fighter: Fighter
    damage: int
    armour: int
    loss: Number


@dataclass(frozen=True, slots=True)
class Outcome:
    """`winner` is None for a tie. `shares` are in listed order."""

    totals: Mapping[Side, Number]
    winner: Side | None
    margin: int
    shares: tuple[Share, ...]


def settle(fighters: Sequence[Fighter], totals: Mapping[int, int]) -> Outcome:
    """`totals` has a total, rolled or typed, under the id of every fighter who is able."""
    able = [fighter for fighter in fighters if fighter.able]
    for fighter in able:
        if fighter.id not in totals:
            raise RuleError(f"{fighter.name} has not rolled yet.")
    sides = {
        side: Number(tuple(Line(one.name, totals[one.id]) for one in able if one.side == side))
        for side in Side
    }
    lead = sides[Side.PARTY].value - sides[Side.FOES].value
    if lead == 0:
        return Outcome(sides, None, 0, ())
    winner = Side.PARTY if lead > 0 else Side.FOES
    losers = [fighter for fighter in able if fighter.side != winner]
    return Outcome(sides, winner, abs(lead), _divide(abs(lead), losers))


def _divide(damage: int, exposed: Sequence[Fighter]) -> tuple[Share, ...]:
    if not exposed:
        return ()
    each, spare = divmod(damage, len(exposed))
    # The sort is stable, so listed order breaks a tie.
    hardiest = sorted(exposed, key=lambda fighter: (fighter.at_back, -fighter.view.health.value))
    take_more = {fighter.id for fighter in hardiest[:spare]}
    return tuple(_share(fighter, each + (fighter.id in take_more)) for fighter in exposed)


def _share(fighter: Fighter, damage: int) -> Share:
    armour = fighter.view.armour.value
    loss = Number.of("Share of the damage", damage)
    if armour:
        loss = loss.plus(Line("Armour", -armour)).at_least(0, "Armour to spare")
    return Share(fighter, damage, armour, loss)
