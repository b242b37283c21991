"""Carrying out a round that has been rolled. The caller passes its time, and then its spells take effect."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from campaign.engine.context import ActionContext
from campaign.log.lines import working
from characters.harm.actions import hurt
from characters.harm.effects import end_effect
from characters.harm.poison import spend_coating
from characters.lines import tell
from characters.models import Effect
from combat.models import Combatant, Fight
from combat.rounds import missiles, other_actions, recheck, spells
from combat.rounds.declared_actions import DeclaredAction, declared_action
from combat.rounds.lines import tell_hold, tell_rolls, tell_totals
from combat.rounds.melee import Melee
from combat.rounds.roll import drop_ruled_losses
from combat.rounds.weapons import coatings_in_use
from rules.tnt.combat import Carried, CombatAction, Declaration, Plan, Round, repeat
from rules.tnt.powers.conditions import CONCEALED, CONFUSED, HELPLESS

_FIRST_ROUND_ONLY = ("surprised", "unready")


@dataclass(frozen=True)
class Unfinished:
    """The magic that goes off once the round's time has passed."""

    blasts: list[spells.Blast]
    spells: list[tuple[Combatant, DeclaredAction]]


def carry_out(act: ActionContext, now: Melee) -> Unfinished:
    """Everything but what is returned. The next round begins."""
    tell_totals(act, now, f"Round {now.fight.round}", settled=True)
    tell_rolls(act, now, now.rolls)
    recheck.store_changes(act, now, now.combatants)
    drop_ruled_losses(act, (row for pk, row in now.combatants.items() if pk not in now.shares))
    recheck.drop_stale_dice(act, now)
    left = Unfinished([], [])
    for played in now.rounds.values():
        for row, declared in _declared_actions(now, played.blasts):
            left.blasts.append(spells.pay_for_blast(act, now, row, declared))
        left.spells.extend(_declared_actions(now, played.spells))
        _forestall(act, now, played)
        _wound(act, now, played)
        # After the poison is spent, so that a thrown weapon leaves without its coating.
        _spend(act, now, played)
        _grips(act, now, played)
        _depart(act, now, played)
    for played in now.rounds.values():
        for row, declared in _declared_actions(now, played.acted):
            other_actions.do_declared(act, now, row, declared)
    _begin_next(now)
    return left


def _forestall(act: ActionContext, now: Melee, played: Round) -> None:
    """Say why a deed was never begun."""
    begun = {*played.blasts, *played.spells, *played.interrupted, *played.acted}
    unbegun = (roll.fighter.id for roll in played.rolls if roll.fighter.id not in begun)
    for row, declared in _declared_actions(now, unbegun):
        one = now.rolls[row.pk].fighter
        otherwise = "surprised" if one.declaration.surprised else "pinned"
        plight = min(one.conditions & HELPLESS, default=otherwise)
        other_actions.tell_failure(act, row, declared, f"{row} is {plight}.")


def _declared_actions(now: Melee, ids: Iterable[int]) -> Iterator[tuple[Combatant, DeclaredAction]]:
    return ((row, declared) for pk in ids if (declared := declared_action(row := now.combatants[pk])))


def _spend(act: ActionContext, now: Melee, played: Round) -> None:
    for spent in played.spent:
        missiles.spend(act, now.combatants[spent.fighter], now.all_loaded[spent.fighter], spent)
    for pk in played.revealed:
        _end(act, now.combatants[pk], CONCEALED, f"{now.combatants[pk]} attacks, and can be seen again.")


def _wound(act: ActionContext, now: Melee, played: Round) -> None:
    for share in played.shares:
        character, steps = now.combatants[share.fighter.id].character, working(share.loss)
        if share.loss.value:
            hurt(act, character, share.loss.value, working=steps)
        elif share.damage:
            data = {"hurt": character.name, "lost": 0}
            tell(act, character, "harm", f"{character} is unharmed.", working=steps, data=data)
    for dose in played.poisonings:
        foe = None if dose.target is None else now.combatants[dose.target].character
        for coating in coatings_in_use(now.all_loaded[dose.fighter], now.fighters[dose.fighter]):
            spend_coating(act, coating, foe)
    for pk in played.roused:
        _end(act, now.combatants[pk], CONFUSED, f"{now.combatants[pk]} is attacked, and snaps out of it.")
    for row, declared in _declared_actions(now, played.interrupted):
        spells.lose(act, now, row, declared)


def _end(act: ActionContext, row: Combatant, condition: str, text: str) -> None:
    for effect in Effect.objects.filter(character=row.character, condition=condition):
        end_effect(act, effect, text)


def _grips(act: ActionContext, now: Melee, played: Round) -> None:
    """The round's first line has said how each struggle ended."""
    freed = [each.hold for each in played.struggles if each.freed]
    for hold in (*played.holds_broken, *played.holds_made):
        if hold not in freed:
            holder, held = now.combatants[hold.holder].character, now.combatants[hold.held].character
            tell_hold(act, holder, held, hold in played.holds_made)


def _depart(act: ActionContext, now: Melee, played: Round) -> None:
    """A subdued character lies at 1 CON and may be healed. A monster would fight on at MR 1, so it is out."""
    for pk in played.subdued:
        _leave(act, now.combatants[pk], "subdued" if now.fighters[pk].monster else "", "is subdued")
    for pk in played.leaving:
        fled = now.rolls[pk].fighter.declaration.flee
        _leave(act, now.combatants[pk], *(("fled", "runs away") if fled else ("retreated", "breaks off")))


def _leave(act: ActionContext, row: Combatant, why: str, verb: str) -> None:
    row.left = why
    row.save()
    tell(act, row.character, "round", f"{row} {verb}.", f"{row} {verb}.", data={"leaves": why})


def _begin_next(now: Melee) -> None:
    carried = {pk: each for played in now.rounds.values() for pk, each in played.carried.items()}
    _count_round(now.fight)
    for pk, row in now.combatants.items():
        state = Carried() if row.left else carried.get(pk, Carried())
        row.declaration, row.carried = _default(now, row, state).to_json(), state.to_json()
        row.faces, row.typed_for, row.seed, row.typed_total, row.ruled_loss = [], "", None, None, None
        row.ready = row.typed = row.offer = row.charmed = False
        row.save()


def _count_round(fight: Fight) -> None:
    fight.round, fight.move, fight.seed, fight.rolled_round = fight.round + 1, None, None, None
    fight.melees = {
        number: {name: value for name, value in setting.items() if name not in _FIRST_ROUND_ONLY}
        for number, setting in fight.melees.items()
    }
    fight.save()


def out_of_shots(now: Melee, pk: int) -> bool:
    """Whether this round took the last of what they were shooting."""
    plan = now.rolls[pk].plan if pk in now.rolls else Plan()
    return plan.shot is not None and plan.shot.left == plan.fired


def _default(now: Melee, row: Combatant, carried: Carried) -> Declaration:
    again = repeat(Declaration.from_json(row.declaration), carried)
    if again.act == CombatAction.SHOOT and out_of_shots(now, row.pk):
        instead = CombatAction.NOTHING if again.stay_out else CombatAction.FIGHT
        return replace(again, act=instead, weapon="", rapid=False)
    return again
