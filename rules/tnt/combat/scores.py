"""What a declaration makes of a fighter's dice, adds and halvings. No dice are thrown here."""

from dataclasses import dataclass, replace

from rules.explain import Line, Number
from rules.tnt.combat.declarations import ATTACKS, CombatAction, Declaration, Size
from rules.tnt.combat.fighters import Fighter, Shot
from rules.tnt.powers.conditions import FLEEING, HELPLESS
from rules.tnt.sheet import Sheet
from rules.tnt.view import CombatRoll

SHORT_RANGE = 5
SIZE_PENALTIES = {Size.SMALL: Line("Small target", -5), Size.TINY: Line("Tiny target", -10)}
_NO_ROLL = {
    CombatAction.CAST: "Casting a spell",
    CombatAction.HOLD: "Holding a foe",
    CombatAction.ESCAPE: "Struggling to escape",
    CombatAction.DRINK: "Drinking",
    CombatAction.OTHER: "Busy",
    CombatAction.NOTHING: "Doing nothing",
}


@dataclass(frozen=True, slots=True)
class Plan:
    """A total in the making. `idle` says why there is none; `fired` is how many missiles `shot` looses."""

    dice: int = 0
    adds: tuple[Line, ...] = ()
    halvings: tuple[str, ...] = ()
    idle: str = ""
    shot: Shot | None = None
    fired: int = 0

    def total(self, *thrown: Line) -> Number:
        if self.idle:
            return Number.of(self.idle, 0)
        total = Number((*thrown, *self.adds)).at_least(0, "Never below 0")
        # Halving a whole number twice, rounding down each time, is the same as rounding once.
        for reason in self.halvings:
            total = total.plus(Line(f"{reason}: halved", total.value // 2 - total.value))
        return total


def compelled(fighter: Fighter) -> Declaration:
    """What it really does, once conditions and holds have had their say."""
    said, carried = fighter.declaration, fighter.carried
    bare = Declaration(CombatAction.NOTHING, **said.circumstances)
    helpless = fighter.conditions & HELPLESS
    if carried.held_by is not None:
        passive = helpless - {FLEEING} or said.act == CombatAction.NOTHING
        return bare if passive else replace(bare, act=CombatAction.ESCAPE)
    if helpless == {FLEEING}:
        return replace(bare, act=CombatAction.FIGHT, flee=True)
    if helpless:
        return replace(bare, stay_out=said.stay_out)
    if said.act == CombatAction.ESCAPE or (said.act == CombatAction.HOLD and carried.holding is None):
        return replace(said, act=CombatAction.FIGHT)
    return said


def plan_for(fighter: Fighter) -> Plan:
    said = compelled(fighter)
    if said.surprised:
        return Plan(idle="Surprised")
    if said.act not in ATTACKS:
        helpless = sorted(fighter.conditions & HELPLESS)
        return Plan(idle=helpless[0].capitalize() if helpless else _NO_ROLL[said.act])
    halvings = _halvings(fighter, said)
    if said.act == CombatAction.BLAST:
        return Plan(0, (Line(said.spell or "Spell", said.damage),), halvings)
    if said.act == CombatAction.SHOOT:
        return _shooting(fighter, said, halvings)
    roll = fighter.unarmed if said.act == CombatAction.GRAPPLE and fighter.unarmed else fighter.view.melee
    return Plan(roll.dice.value, _adds(fighter, said, roll), halvings)


def range_penalty(yards: int, reach: int) -> Line | None:
    """The first band that fits, or None where the weapon does not reach."""
    if yards > reach:
        return None
    if yards <= SHORT_RANGE:
        return Line("Short range", 0)
    if yards * 4 <= reach:
        return Line("Medium range", -5)
    return Line("Long range", -10) if yards * 2 <= reach else Line("Extreme range", -15)


def _shooting(fighter: Fighter, said: Declaration, halvings: tuple[str, ...]) -> Plan:
    size = (SIZE_PENALTIES[said.size],) if said.size in SIZE_PENALTIES else ()
    shot = fighter.shot(said.weapon)
    if shot is None and fighter.monster:
        roll = fighter.view.melee
        return Plan(roll.dice.value, (*_adds(fighter, said, roll), *size), halvings, fired=1)
    if shot is None or shot.left == 0:
        return Plan(idle="Nothing to shoot or throw")
    if shot.missile.slow and fighter.carried.reloading:
        return Plan(idle="Reloading", shot=shot)
    band = range_penalty(said.yards, shot.missile.range.value)
    if band is None:
        return Plan(idle="Out of range")
    rapid = (shot.rapid,) if said.rapid and shot.rapid and shot.left != 1 else ()
    roll = shot.missile.roll
    adds = (*_adds(fighter, said, roll), *rapid, *((band,) if band.amount else ()), *size)
    return Plan(roll.dice.value, adds, halvings, shot=shot, fired=1 + len(rapid))


def _adds(fighter: Fighter, said: Declaration, roll: CombatRoll) -> tuple[Line, ...]:
    view = fighter.view
    if isinstance(view, Sheet):
        own = (view.missile_adds if said.act == CombatAction.SHOOT else view.melee_adds).value
    else:
        own = roll.adds.lines[0].amount
    own = max(own, 0)
    if said.stunt:
        return (*roll.adds.lines, Line("Stunt: adds doubled", own))
    if fighter.carried.stunted:
        return (*roll.adds.lines, Line("After a stunt: adds halved", own // 2 - own))
    return roll.adds.lines


def _halvings(fighter: Fighter, said: Declaration) -> tuple[str, ...]:
    reasons = {
        "Unready": said.unready,
        "Disadvantaged": said.disadvantaged,
        "Polearm in a tight place": said.tight and fighter.polearm and said.act == CombatAction.FIGHT,
        "Subduing": said.subdue,
        "Running away": said.flee,
        "Staying out": said.stay_out and fighter.monster,
    }
    return tuple(reason for reason, applies in reasons.items() if applies)
