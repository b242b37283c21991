"""A declared spell, from its targets' answers to the end of its round, where `magic` takes it over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import working
from characters import access
from characters.lines import public_name, tell
from characters.loaded import LoadedCharacter
from characters.models import Character
from combat.models import Combatant
from combat.rounds.declarations import check_spell
from combat.rounds.declared_actions import DeclaredAction, declared_action
from combat.rounds.lines import step_of
from combat.rounds.melee import Melee
from combat.rounds.other_actions import attempt, people_of
from magic import outcomes
from magic.casting import begin, resolve
from magic.casting.payment import check_payment, pay, stored_ess
from magic.models import Casting
from rules.errors import RuleError
from rules.explain import Number


@dataclass(frozen=True)
class Blast:
    """A damaging spell that is paid for. Its damage is among the round's losses."""

    cast: outcomes.Cast
    targets: list[Character]


def answer(act: ActionContext, caster: Combatant | None, target: Character, power: str, agrees: bool) -> None:
    """Accept or refuse a declared spell. `power` is the one that was shown to whoever answers."""
    access.must_control(act.seat, target)
    declared = declared_action(caster) if caster else None
    if caster is None or declared is None or declared.name != power or target.pk not in declared.asked:
        raise Refusal(f"That spell is no longer offered to {target}.")
    if caster.fight.move is not None:
        act.join_move(caster.fight.move)
    step_of(act, caster.fight)
    declared = replace(
        declared,
        asked=[pk for pk in declared.asked if pk != target.pk],
        agreed=declared.agreed + [target.pk] * agrees,
        declined=declared.declined + [target.pk] * (not agrees),
    )
    caster.declaration = caster.declaration | {"deed": declared.to_json()}
    caster.ready = caster.ready and agrees
    caster.save()
    verb = "will accept" if agrees else "refuses"
    text = f"{target} {verb} {public_name(caster.character)}'s {power}."
    tell(act, target, "declare", text, also=[caster.character])


def check(
    act: ActionContext, row: Combatant, declared: DeclaredAction, people: list[Character]
) -> tuple[outcomes.Cast, list[Character]]:
    """The cast, and those of `people` whom it can still reach. One's loss does not spoil it for the rest."""
    if declared.name not in act.book.powers:
        raise Refusal("That power is not in the book.")
    targets = resolve.still_there(act, act.book.powers[declared.name], people) or people
    if declared.people and not targets:
        raise Refusal("Those whom it was for have gone.")
    cast = check_spell(act, row.character, declared.intent, targets)
    willing = [each for each in targets if each.pk not in declared.declined or begin.gets_a_save(cast, each)]
    if targets and not willing:
        raise Refusal("Nobody has accepted it.")
    return cast, willing


def pay_for_blast(act: ActionContext, now: Melee, row: Combatant, declared: DeclaredAction) -> Blast:
    targets = [now.combatants[pk].character for pk in now.rolls[row.pk].fighter.declaration.targets]
    try:
        cast, cost = _priced(now.all_loaded[row.pk], declared, targets)
        with act.waiving(declared.overruled):
            check_payment(act, row.character, cast.power, cost.value, declared.intent.payment)
    except RuleError as error:
        raise Refusal(f"{row} can no longer cast {declared.name}. Change that declaration first.") from error
    resolve.announce(act, cast, targets, cost.value, working(cost))
    _pay(act, now, row, declared, cast, cost)
    return Blast(cast, targets)


def lose(act: ActionContext, now: Melee, row: Combatant, declared: DeclaredAction) -> None:
    text, vague = f"A wound breaks {row}'s {declared.name}", f"A wound breaks {row}'s spell."
    if not (act.book.house.interrupted_spell_costs and declared.name in act.book.powers):
        tell(act, row.character, "cast", f"{text}. Nothing is spent.", vague)
        return
    cast, cost = _priced(now.all_loaded[row.pk], declared, people_of(act, declared))
    text = f"{text}, which is lost, for {cost.value:,} ESS."
    tell(act, row.character, "cast", text, vague, working=working(cost))
    _pay(act, now, row, declared, cast, cost)


def cast_all(
    act: ActionContext, blasts: Sequence[Blast], spells: Sequence[tuple[Combatant, DeclaredAction]]
) -> list[outcomes.Sequel]:
    """They go off together: all are paid for before any lands, so that a place in the list stops none."""
    paid: list[Casting] = []
    for row, declared in spells:
        with attempt(act, row, declared) as people:
            _, targets = check(act, row, declared, people)
            if ready := begin.offer(
                act, row.character, declared.intent, targets, (), declared.by_player, declared.answers
            ):
                resolve.commit(act, ready)
                paid.append(ready)
    sequels: list[outcomes.Sequel] = []
    for blast in blasts:
        if reached := resolve.still_there(act, blast.cast.power, blast.targets):
            sequels += outcomes.take_effect(act, blast.cast, reached, blast.targets, damage_dealt=True)
    for each in paid:
        sequels += resolve.resolve(act, each)
    return sequels


def _priced(
    caster: LoadedCharacter, declared: DeclaredAction, targets: Sequence[Character]
) -> tuple[outcomes.Cast, Number]:
    """`caster` is as they stood before the round's harm."""
    cast = begin.cast_of(caster, declared.intent)
    return cast, begin.price(caster, cast, targets)


def _pay(
    act: ActionContext,
    now: Melee,
    row: Combatant,
    declared: DeclaredAction,
    cast: outcomes.Cast,
    cost: Number,
) -> None:
    payment = replace(declared.intent.payment, rings=min(declared.rings, stored_ess(now.all_loaded[row.pk])))
    pay(act, row.character, cast.power, cost.value, payment)
