"""Shooting and throwing in a fight that has no GM."""

from dataclasses import replace

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.gear.actions import place_item
from characters.loaded import LoadedCharacter
from combat.models import Combatant
from combat.monster_names import roll_call
from combat.rounds import declarations
from combat.rounds.melee import Melee
from combat.rounds.weapons import throwing_order
from rules import tnt
from rules.tnt.combat import CombatAction, Declaration, Fighter, Side, fighter_for, why_not
from rules.tnt.combat.declarations import fallback
from rules.tnt.combat.fighters import Shot


def best_shot(owner: LoadedCharacter, one: Fighter) -> Shot | None:
    """What one press looses. It may come out of the pack, and it never empties a hand."""
    if one.monster:
        return next(iter(one.shots), None)
    items = tuple(_slung(owner, each) for each in owner.hero.items)
    armed = fighter_for(one.id, replace(owner.hero, items=items), one.side, owner.book, view=one.view)
    able = replace(one, shots=armed.shots)
    usable = [
        shot
        for shot in able.shots
        if not (why_not(able, Declaration(CombatAction.SHOOT, shot.key)) or _leaves_the_hand(owner, shot))
    ]
    last = one.declaration.weapon
    return max(
        usable, key=lambda it: (it.key == last, not it.missile.thrown, it.missile.roll.average), default=None
    )


def in_words(shot: Shot, one: Fighter) -> str:
    return "Shoot" if one.monster else f"{'Throw' if shot.missile.thrown else 'Shoot'} {shot.key}"


def declare_shot(act: ActionContext, now: Melee, row: Combatant) -> None:
    owner, one = now.all_loaded[row.pk], now.fighters[row.pk]
    shot = best_shot(owner, one)
    if shot is None:
        raise Refusal(f"{row} has nothing to shoot, and nothing spare to throw.")
    if all(each.key != shot.key for each in one.shots):
        packed = next(item for item, value in owner.carried if value.label == shot.key)
        place_item(act, row.character, packed, tnt.Where.WORN.value)
    kept = {name: getattr(one.declaration, name) for name in ("yards", "size", "stay_out")}
    declarations.declare(act, row, Declaration(CombatAction.SHOOT, shot.key, **kept))


def keep_hold(now: Melee) -> bool:
    """A throw is not repeated with the weapon in hand. It says whether anyone's was dropped."""
    dropped = False
    for row in now.standing_rows:
        one = now.fighters[row.pk]
        shot = one.shot(one.declaration.weapon) if one.declaration.act == CombatAction.SHOOT else None
        if shot and _leaves_the_hand(now.all_loaded[row.pk], shot):
            row.declaration, dropped = fallback(one.declaration).to_json(), True
            row.save()
    return dropped


def tell_who_shoots(act: ActionContext, played: Melee) -> None:
    """A monster's missiles roll as its blows do, so nothing else shows them."""
    for behind, rest in ((False, ""), (True, " from behind the others, out of reach")):
        who = [
            row.character
            for pk, roll in played.rolls.items()
            if roll.plan.fired and roll.fighter.monster and not (row := played.combatants[pk]).hidden
            if _is_screened(played, roll.fighter) == behind and roll.fighter.side == Side.FOES
        ]
        if who:
            act.say("round", f"{roll_call(who)} {'shoot' if who[1:] else 'shoots'}{rest}.", *who)


def _is_screened(played: Melee, one: Fighter) -> bool:
    team = (each.fighter for each in played.rolls.values() if each.fighter.side == one.side)
    return one.declaration.stay_out and not all(each.declaration.stay_out for each in team)


def _slung(owner: LoadedCharacter, item: tnt.Item) -> tnt.Item:
    at_hand = item.where == tnt.Where.PACK and not owner.hero.pack_dropped
    is_missile = isinstance(tnt.ware_of(item, owner.book), tnt.RangedWeapon)
    return replace(item, where=tnt.Where.WORN) if at_hand and is_missile else item


def _leaves_the_hand(owner: LoadedCharacter, shot: Shot) -> bool:
    first = throwing_order(owner, shot.key)[:1] if shot.missile.thrown else []
    return any(each.where == tnt.Where.WIELDED for each in first)
