"""Playing those who have no player, for the narrator and for a fight that runs itself."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.harm.actions import heal
from characters.loaded import LoadedCharacter
from combat.models import Combatant
from combat.rounds import declarations, recheck
from combat.rounds.melee import Melee
from magic.casting.begin import Intent, cast_of
from magic.outcomes.cast import size_of
from rules.tnt.combat import CombatAction, Declaration, Side
from rules.tnt.combat.tactics import Castable, Tactic, regenerated, tactics
from rules.tnt.powers.casting import cost_of
from rules.tnt.powers.conditions import CONCEALED, ENSLAVED


def replace_lapsed(act: ActionContext, now: Melee) -> None:
    """Those whose declarations can no longer be played choose anew. One who was grappling seizes another."""
    now, undecided = recheck.foresee(act.seat, now), []
    for row in now.standing_rows:
        if row.character.controller_id is None and row.pk in now.lapses:
            said, one = Declaration.from_json(row.declaration), now.fighters[row.pk]
            if said.act == one.declaration.act:
                # Only a detail has gone, and the roll will say so.
                continue
            if not (said.act == CombatAction.GRAPPLE and _seize_another(act, now, row)):
                undecided.append(row)
    if undecided:
        declare_for(act, now, undecided)


def _seize_another(act: ActionContext, now: Melee, row: Combatant) -> bool:
    others = [one for one in now.groups[row.melee] if one.able and one.side != row.side]
    free = [one for one in others if one.carried.held_by is None and CONCEALED not in one.conditions]
    for one in sorted(free, key=lambda one: one.view.current("STR").value):
        said = replace(now.fighters[row.pk].declaration, act=CombatAction.GRAPPLE, targets=(one.id,))
        with suppress(Refusal):
            declarations.declare(
                act, row, replace(said, **Declaration.from_json(row.declaration).circumstances)
            )
            return True
    return False


def declare_for(act: ActionContext, now: Melee, rows: Iterable[Combatant]) -> None:
    played = {row.pk: _castables(now.all_loaded[row.pk]) for row in rows}
    under = {pk: [effect.name for effect in each.effects] for pk, each in now.all_loaded.items()}
    for group in now.groups.values():
        for pk, tactic in tactics(group, played, under).items():
            _declare(act, now, now.combatants[pk], tactic)


def regenerate(act: ActionContext, now: Melee) -> bool:
    """Whether anyone did."""
    mending = [(row, points) for row in now.standing_rows if (points := regenerated(now.fighters[row.pk]))]
    for row, points in mending:
        heal(act, row.character, points, cause="regeneration")
    return bool(mending)


def turn_the_enslaved(act: ActionContext, now: Melee) -> bool:
    """Whether any foe has come over to the party."""
    foes = (row for row in now.standing_rows if row.side == Side.FOES)
    turned = [row for row in foes if ENSLAVED in now.fighters[row.pk].conditions]
    for row in turned:
        row.side, row.declaration, row.carried = Side.PARTY.value, {}, {}
        row.save()
        act.say("fight", f"{row} changes sides.", row.character)
    return bool(turned)


def _castables(caster: LoadedCharacter) -> list[Castable]:
    powers = filter(None, map(caster.book.powers.find, caster.character.powers))
    return [
        Castable(
            power,
            cost_of(caster.being, caster.book, power).value,
            size_of(cast_of(caster, Intent(power.name)), power.parts[0]),
        )
        for power in powers
    ]


def _declare(act: ActionContext, now: Melee, row: Combatant, tactic: Tactic) -> None:
    """A declaration is checked before it is stored, so after a refusal there is nothing to take back."""
    standing = Declaration.from_json(row.declaration)
    said = replace(tactic.declaration, **standing.circumstances)
    if tactic.power:
        intent = Intent(tactic.power, choices={"points": dict(tactic.points)} if tactic.points else {})
        try:
            declarations.declare_spell(act, row, intent, [now.combatants[tactic.target].character], said)
            return
        except Refusal:
            said = replace(said, stay_out=False)
    if said != standing:
        with suppress(Refusal):
            declarations.declare(act, row, said)
