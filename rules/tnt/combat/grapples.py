"""Grapples as contests of their own, and what a hold does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.explain import Line, Number
from rules.tnt.combat.declarations import Carried, CombatAction
from rules.tnt.combat.fighters import Fighter, Side
from rules.tnt.combat.outcome import Share, spared
from rules.tnt.combat.results import Hold, Struggle
from rules.tnt.combat.rolls import FighterRoll
from rules.tnt.creatures import CreatureSheet
from rules.tnt.saves import opposed_save


def holds_among(fighters: Sequence[Fighter]) -> list[Hold]:
    """Those that both parties still agree on."""
    held_by = {one.id: one.carried.held_by for one in fighters}
    pairs = ((one.id, one.carried.holding) for one in fighters)
    return [Hold(holder, held) for holder, held in pairs if held is not None and held_by.get(held) == holder]


def in_holds(carried: Carried, id: int, holds: Sequence[Hold]) -> Carried:
    return replace(
        carried,
        holding=next((hold.held for hold in holds if hold.holder == id), None),
        held_by=next((hold.holder for hold in holds if hold.held == id), None),
    )


def gripped(fighter: Fighter, holds: Sequence[Hold]) -> Fighter:
    """Without any hold that is not among these."""
    if fighter.carried.holding is None and fighter.carried.held_by is None:
        return fighter
    return replace(fighter, carried=in_holds(fighter.carried, fighter.id, holds))


def seized(grappler: Fighter, fighters: Sequence[Fighter]) -> Fighter | None:
    said = grappler.declaration
    if said.act != CombatAction.GRAPPLE or said.surprised:
        return None
    foes = (one for one in fighters if one.side != grappler.side)
    return next((one for one in foes if not said.targets or one.id == said.targets[0]), None)


def contests(fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    """The main contest, then each grapple. They stay as one where a side has nobody else to fight on."""
    pairs = [{hold.holder, hold.held} for hold in holds_among(fighters)]
    pairs += [{one.id, foe.id} for one in fighters if (foe := seized(one, fighters))]
    knots: list[set[int]] = []
    for pair in pairs:
        joined = pair.union(*(knot for knot in knots if knot & pair))
        knots = [*(knot for knot in knots if not knot & pair), joined]
    rest = [one for one in fighters if not any(one.id in knot for knot in knots)]
    apart = [[one for one in fighters if one.id in knot] for knot in knots]
    if apart and not rest:
        return apart
    return [rest, *apart] if {one.side for one in rest} == set(Side) else [list(fighters)]


def struggle(hold: Hold, rolls: Mapping[int, FighterRoll]) -> Struggle:
    """A holder who does anything else lets go."""
    holder, held = rolls[hold.holder], rolls[hold.held]
    attempts = (holder.struggle, held.struggle) if holder.struggle and held.struggle else None
    free = holder.fighter.declaration.act != CombatAction.HOLD or (
        attempts is not None and opposed_save(*attempts).winner is held.struggle
    )
    return Struggle(hold, attempts, free, 0 if free else _grip(holder.fighter))


def _grip(holder: Fighter) -> int:
    view = holder.view
    score = view.fighting_mr if isinstance(view, CreatureSheet) else view.current("STR").value
    return 0 if holder.declaration.defend else score // 10


def squeezed(holder: Fighter, held: Fighter, points: int, share: Share | None) -> Share:
    """`share` is what the one held has suffered besides. Armour is no help against the hold."""
    share = share or Share(held, 0, 0, Number())
    # The one held reads this line, so it does not spell out the holder's MR or STR.
    harmed = replace(share, loss=share.loss.plus(Line("Squeezed in the hold", points)))
    gently = share.subdued or (holder.declaration.subdue and share.loss.value < held.view.health.value)
    return spared(harmed) if gently else harmed
