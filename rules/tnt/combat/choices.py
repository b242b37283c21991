"""What a fighter may declare, and why not."""

from collections.abc import Iterator

from rules.tnt.combat.declarations import ATTACKS, SPELLS, CombatAction, Declaration
from rules.tnt.combat.fighters import Fighter, Shot
from rules.tnt.powers.conditions import HELPLESS

# The plainest declaration that makes each choice.
_SAMPLES = {
    **{act.value: Declaration(act, damage=1, targets=(-1,)) for act in CombatAction},
    **{way: Declaration.from_json({way: True}) for way in ("stunt", "subdue", "defend", "retreat", "flee")},
    "stay_out": Declaration(CombatAction.OTHER, stay_out=True),
    "guard": Declaration(guard=-1),
    "rapid": Declaration(CombatAction.SHOOT, rapid=True),
}


def options(fighter: Fighter) -> dict[str, str]:
    """Each act, and each of the ways by its field's name, with why it is closed, or "" if it is open."""
    return {choice: why_closed(fighter, choice) for choice in _SAMPLES}


def why_closed(fighter: Fighter, choice: str) -> str:
    """One of the `options`. Shooting is open if any of their missiles allows it."""
    said = _SAMPLES[choice]
    shots = fighter.shots if said.act == CombatAction.SHOOT else ()
    if any(not why_not(fighter, Declaration(said.act, shot.key, rapid=said.rapid)) for shot in shots):
        return ""
    return why_not(fighter, said)


def usual_shot(fighter: Fighter) -> Shot | None:
    """What "shoot" means with no weapon named: the last declared, or the readiest with a shot left."""
    usable = [shot for shot in fighter.shots if shot.left != 0]
    last = [shot for shot in usable if shot.key == fighter.declaration.weapon]
    return next(iter((*last, *usable, *fighter.shots)), None)


def why_not(fighter: Fighter, declaration: Declaration) -> str:
    """A sentence, or "" if the rules allow it."""
    if declaration.act != CombatAction.NOTHING:
        if not fighter.able:
            return f"{fighter.name} is {fighter.view.state.value}."
        if helpless := sorted(fighter.conditions & HELPLESS):
            return f"{fighter.name} is {helpless[0]} and has no choice this round."
    for check in (_holds, _acts, _shooting, _ways):
        for reason in check(fighter, declaration):
            return reason
    return ""


def _holds(fighter: Fighter, said: Declaration) -> Iterator[str]:
    held = fighter.carried.held_by is not None
    withdraws = said.flee or said.retreat or said.stay_out
    if held and (said.act not in (CombatAction.ESCAPE, CombatAction.NOTHING) or withdraws):
        yield f"{fighter.name} is pinned and can only try to escape."
    if said.act == CombatAction.ESCAPE and not held:
        yield f"Nobody is holding {fighter.name}."
    if said.act == CombatAction.HOLD and fighter.carried.holding is None:
        yield f"{fighter.name} has nobody pinned."


def _acts(fighter: Fighter, said: Declaration) -> Iterator[str]:
    if said.act in (CombatAction.GRAPPLE, CombatAction.HOLD) and not fighter.hands_free:
        yield f"{fighter.name} needs both hands free to grapple."
    if said.act == CombatAction.GRAPPLE and not said.targets:
        yield "Choose whom to grapple."
    if said.act in SPELLS and not fighter.casts:
        yield f"{fighter.name} has no magic."
    if said.act == CombatAction.BLAST and said.damage < 1:
        yield "A damaging spell does at least 1 damage."


def _shooting(fighter: Fighter, said: Declaration) -> Iterator[str]:
    if said.act != CombatAction.SHOOT:
        return
    shot = fighter.shot(said.weapon)
    if shot is None:
        lacking = f"no {said.weapon}" if said.weapon else "nothing"
        yield f"{fighter.name} has {lacking} ready to shoot or throw."
        return
    what = shot.missile.ammunition or shot.key
    if shot.left == 0:
        yield f"{fighter.name} has no {what} left."
    if said.yards < 0:
        yield "A range cannot be negative."
    if said.yards > shot.missile.range.value:
        yield f"The {shot.key} reaches only {shot.missile.range.value:,} yards."
    if said.rapid and shot.rapid is None:
        yield "Two in a round takes Snap Shot with a bow, or Quick Throw with thrown weapons."
    if said.rapid and shot.left == 1:
        yield f"{fighter.name} has only one shot left with the {shot.key}."


def _ways(fighter: Fighter, said: Declaration) -> Iterator[str]:
    if said.stunt and fighter.carried.stunted:
        yield f"{fighter.name} stunted last round."
    if said.stunt and said.act not in ATTACKS - {CombatAction.BLAST}:
        yield "A stunt needs a combat roll."
    if said.flee and said.retreat:
        yield "Either retreat or run away, not both."
    if said.defend and said.act in (CombatAction.BLAST, CombatAction.GRAPPLE):
        yield "One who defends cannot also grapple or cast a damaging spell."
    if said.stay_out and said.act in (CombatAction.FIGHT, CombatAction.GRAPPLE, CombatAction.HOLD):
        yield "One who stays out cannot fight hand to hand."
    if said.guard is not None:
        if not fighter.bodyguard:
            yield f"{fighter.name} does not have the Bodyguard Edge."
        if said.guard == fighter.id:
            yield "A bodyguard protects somebody else."
        if said.stay_out:
            yield "A bodyguard cannot stay out."
