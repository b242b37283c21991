"""A declaration can stop being possible before its round is played. This is what then becomes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.tnt.combat.choices import why_not
from rules.tnt.combat.declarations import SPELLS, CombatAction, Declaration, fallback
from rules.tnt.combat.fighters import Fighter
from rules.tnt.combat.grapples import gripped, holds_among
from rules.tnt.combat.scores import compelled
from rules.tnt.powers.conditions import HELPLESS


@dataclass(frozen=True, slots=True)
class Lapse:
    """Why a declaration has changed: a sentence, and the ids of those it named who are out of its reach."""

    reason: str = ""
    gone: tuple[int, ...] = ()
    # The sentence names someone who is hidden.
    secret: bool = False


def review(melee: Sequence[Fighter]) -> tuple[list[Fighter], dict[int, Lapse]]:
    """One melee's fighters with the holds that remain and what each can still do, and who was changed."""
    standing = {one.id: one for one in melee if one.able}
    holds = [hold for hold in holds_among(list(standing.values())) if _holds_on(standing[hold.holder])]
    fighters, lapses = [], {}
    for one in melee:
        one = gripped(one, holds)
        if one.able and one.carried.held_by is None and not one.conditions & HELPLESS:
            said, gone = _without_the_absent(one, standing)
            said, reason = _within_the_rules(one, said)
            if gone or reason:
                one, lapses[one.id] = replace(one, declaration=said), Lapse(reason, gone)
        fighters.append(one)
    return fighters, lapses


def _holds_on(holder: Fighter) -> bool:
    """One who does anything else has let go, and the foe is free to fight in that very round."""
    said = compelled(holder)
    return said.act == CombatAction.HOLD and (holder.hands_free or said.overruled)


def _without_the_absent(one: Fighter, standing: dict[int, Fighter]) -> tuple[Declaration, tuple[int, ...]]:
    def there(id: int, friend: bool) -> bool:
        return id in standing and (standing[id].side == one.side) == friend

    said, gone = one.declaration, []
    if said.guard is not None and not there(said.guard, friend=True):
        gone.append(said.guard)
        said = replace(said, guard=None)
    if said.poison_target is not None and not there(said.poison_target, friend=False):
        gone.append(said.poison_target)
        said = replace(said, poison_target=None)
    if said.act in (CombatAction.GRAPPLE, CombatAction.BLAST):
        left = tuple(id for id in said.targets if there(id, friend=False))
        gone += [id for id in said.targets if id not in left]
        if left != said.targets:
            said = replace(said, targets=left) if left else fallback(said)
    return said, tuple(dict.fromkeys(gone))


def _within_the_rules(one: Fighter, said: Declaration) -> tuple[Declaration, str]:
    if said.act == CombatAction.ESCAPE or (said.act == CombatAction.HOLD and one.carried.holding is None):
        return fallback(said), "The hold has ended."
    # Whether a spell can still be cast depends on more than a fighter knows.
    if said.overruled or said.act in SPELLS or not (reason := why_not(one, said)):
        return said, ""
    lesser = (replace(said, rapid=False), replace(said, stunt=False), replace(said, guard=None))
    return next((each for each in lesser if not why_not(one, each)), fallback(lesser[-1])), reason
