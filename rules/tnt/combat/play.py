"""One melee's round, from declarations and dice to everything that follows from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.dice.rolls import Dice, Rolled
from rules.errors import RuleError
from rules.explain import Number
from rules.tnt.combat.declarations import ATTACKS, Carried, CombatAction
from rules.tnt.combat.fighters import Fighter, Side
from rules.tnt.combat.grapples import contests, gripped, holds_among, in_holds, seized, squeezed, struggle
from rules.tnt.combat.outcome import Outcome, Share, exposed, settle, spell_targets
from rules.tnt.combat.results import Hold, Poisoning, Round, Spent, Struggle
from rules.tnt.combat.rolls import FighterRoll, score
from rules.tnt.combat.scores import compelled, plan_for
from rules.tnt.powers.conditions import CONCEALED, CONFUSED
from rules.tnt.saves import Attempt

Rolls = Mapping[int, FighterRoll]


def play_round(
    fighters: Sequence[Fighter],
    faces: Mapping[int, Sequence[int]],
    dice: Dice,
    typed: Mapping[int, int] | None = None,
    shares: Mapping[int, int] | None = None,
) -> Round:
    """Play one melee's round. It changes nothing, and the same faces always give the same round.

    By fighter id: `faces` are stored dice (`dice` gives only those that lack, so store `Round.faces`),
    `typed` are totals that replace a roll, and `shares` the GM's damage before armour.
    What `why_not` would refuse is played as far as it can be, since the GM may overrule it.
    """
    able = _ready(fighters)
    rolls = _roll(able, faces, dice, typed or {})
    totals = {id: roll.total.value for id, roll in rolls.items()}
    groups = contests(able)
    outcomes = [settle(group, totals, shares, able) for group in groups]
    hit = {share.fighter.id: share for outcome in outcomes for share in outcome.shares}
    struggles = [struggle(hold, rolls) for hold in holds_among(able)]
    for each in struggles:
        if not each.freed:
            holder, held = rolls[each.hold.holder].fighter, rolls[each.hold.held].fighter
            hit[held.id] = squeezed(holder, held, each.squeeze, hit.get(held.id))
    return _conclude(fighters, rolls, list(zip(groups, outcomes, strict=True)), hit, struggles)


def _ready(fighters: Sequence[Fighter]) -> list[Fighter]:
    """The able, each with the declaration that will really be played."""
    able = [one for one in fighters if one.able]
    holds = holds_among(able)
    ready = []
    for one in able:
        one = gripped(one, holds)
        said = compelled(one)
        ready.append(one if said is one.declaration else replace(one, declaration=said))
    ambushing = {side for side in Side if _ambushes([one for one in ready if one.side == side])}
    for place, one in enumerate(ready):
        if ambushing and one.side not in ambushing:
            ready[place] = replace(one, declaration=replace(one.declaration, surprised=True))
    return ready


def _ambushes(team: Sequence[Fighter]) -> bool:
    attackers = [one for one in team if one.declaration.act in ATTACKS]
    unseen = (CONCEALED in one.conditions and not plan_for(one).idle for one in attackers)
    return bool(attackers) and all(unseen)


def _roll(
    able: Sequence[Fighter], faces: Mapping[int, Sequence[int]], dice: Dice, typed: Mapping[int, int]
) -> dict[int, FighterRoll]:
    acts, struggling = {one.id: one.declaration.act for one in able}, set[int]()
    for hold in holds_among(able):
        if acts[hold.holder] == CombatAction.HOLD and acts[hold.held] == CombatAction.ESCAPE:
            struggling |= {hold.holder, hold.held}
    rolls = {}
    for one in able:
        stored = tuple(faces.get(one.id, ()))
        if one.id in typed:
            if typed[one.id] < 0:
                raise RuleError("A combat total cannot be negative.")
            total = Number.of("Typed total", typed[one.id])
            roll = FighterRoll(one, Rolled((), 0), total, stored, plan_for(one), typed=True)
            if one.id in struggling:
                attempt = Attempt(one.name, "STR", roll.rolled, total)
                roll = replace(roll, total=roll.plan.total(), struggle=attempt)
        else:
            roll = score(one, stored, dice, one.id in struggling)
        if one.declaration.act == CombatAction.BLAST and not spell_targets(one, _enemies(one, able)):
            roll = replace(roll, total=Number.of("Nobody whom the spell can hurt", 0))
        rolls[one.id] = roll
    return rolls


def _enemies(fighter: Fighter, fighters: Sequence[Fighter]) -> list[Fighter]:
    return [one for one in fighters if one.side != fighter.side]


def _conclude(
    fighters: Sequence[Fighter],
    rolls: Rolls,
    fought: Sequence[tuple[list[Fighter], Outcome]],
    hit: Mapping[int, Share],
    struggles: Sequence[Struggle],
) -> Round:
    able = [roll.fighter for roll in rolls.values()]
    won = {one.id for group, outcome in fought for one in group if one.side == outcome.winner}
    down = {id for id in hit if hit[id].falls}
    poisonings = tuple(each for group, _ in fought for each in _poisonings(group, rolls, won, down))
    hurt = {id for id, share in hit.items() if share.loss.value} | {dose.target for dose in poisonings}
    hurt |= {one.id for one in able if one.shaken}
    kept = [each.hold for each in struggles if not (each.freed or down & {each.hold.holder, each.hold.held})]
    made = _pins(able, won - down, down, kept)
    pinned = {hold.held for hold in (*kept, *made)}
    free = [one for one in able if one.id not in down | pinned]
    leaving = [one.id for one in free if one.declaration.flee or (one.declaration.retreat and one.id in won)]
    kept = [hold for hold in kept if hold.holder not in leaving]
    made = [hold for hold in made if hold.holder not in leaving]
    casting = _doing(able, CombatAction.CAST)
    attackers = [roll.fighter for roll in rolls.values() if not roll.plan.idle]
    return Round(
        rolls=tuple(rolls.values()),
        outcome=fought[0][1],
        grapples=tuple(outcome for _, outcome in fought[1:]),
        struggles=tuple(struggles),
        shares=tuple(hit[id] for id in rolls if id in hit),
        spent=tuple(_spent(rolls)),
        poisonings=poisonings,
        blasts=_doing(able, CombatAction.BLAST),
        spells=tuple(id for id in casting if id not in hurt),
        interrupted=tuple(id for id in casting if id in hurt),
        acted=_doing(able, CombatAction.DRINK, CombatAction.OTHER),
        holds_made=tuple(made),
        holds_broken=tuple(hold for hold in holds_among(fighters) if hold not in kept),
        subdued=tuple(id for id in rolls if id in hit and hit[id].subdued),
        leaving=tuple(leaving),
        revealed=tuple(one.id for one in attackers if CONCEALED in one.conditions),
        roused=tuple(one.id for one in able if CONFUSED in one.conditions and one.id in hit),
        carried={one.id: in_holds(_next(rolls.get(one.id)), one.id, [*kept, *made]) for one in fighters},
    )


def _doing(able: Sequence[Fighter], *acts: CombatAction) -> tuple[int, ...]:
    return tuple(one.id for one in able if one.declaration.act in acts and not one.declaration.surprised)


def _pins(able: Sequence[Fighter], won: set[int], down: set[int], kept: Sequence[Hold]) -> list[Hold]:
    taken = down | {id for hold in kept for id in (hold.holder, hold.held)}
    made = []
    for one in able:
        if one.id in won and (foe := seized(one, able)) and foe.id not in taken:
            made.append(Hold(one.id, foe.id))
            taken.add(foe.id)
    return made


def _spent(rolls: Rolls) -> Iterator[Spent]:
    for id, roll in rolls.items():
        shot = roll.plan.shot
        if shot and roll.plan.fired and shot.left is not None:
            yield Spent(id, shot.key, shot.missile.item, shot.missile.ammunition, roll.plan.fired)


def _poisonings(group: Sequence[Fighter], rolls: Rolls, won: set[int], down: set[int]) -> Iterator[Poisoning]:
    for one in group:
        said, roll = one.declaration, rolls[one.id]
        if not one.poisoned or not (said.act == CombatAction.FIGHT or roll.plan.fired):
            continue
        foes = _enemies(one, group)
        # The chosen foe is in reach even while someone else grapples it.
        foes += [r.fighter for id, r in rolls.items() if id == said.poison_target and r.fighter not in group]
        reached = foes if said.act == CombatAction.SHOOT else exposed(foes, ())
        if one.id in won and roll.total.value and not said.defend and reached:
            chosen = min(reached, key=lambda foe: (foe.id != said.poison_target, foe.id in down))
            yield Poisoning(one.id, chosen.id)
        else:
            yield Poisoning(one.id, None)


def _next(roll: FighterRoll | None) -> Carried:
    if roll is None:
        return Carried()
    said, plan = roll.fighter.declaration, roll.plan
    if plan.shot and plan.shot.missile.slow:
        reloading = bool(plan.fired)
    else:
        at_leisure = said.act == CombatAction.NOTHING and not roll.fighter.conditions - {CONCEALED}
        reloading = roll.fighter.carried.reloading and not at_leisure
    return Carried(stunted=said.stunt and plan.dice > 0, reloading=reloading)
