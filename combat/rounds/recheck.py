"""Checking declarations again. What has changed is said and stored, so that nothing changes in silence."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.models import Role
from characters.models import Character, Shown
from combat.models import Combatant
from combat.rounds import other_actions, spells
from combat.rounds.declarations import as_blast, departed, drop_real_dice, must_be_in_reach
from combat.rounds.declared_actions import DeclaredAction, Kind
from combat.rounds.lines import tell_declared
from combat.rounds.melee import Melee, melee
from combat.rounds.wording import Naming, in_words, lapse_in_words
from magic.casting.results import onlooker
from rules.errors import RuleError
from rules.tnt.combat import CombatAction, Declaration, Lapse, fallback


def foresee(seat: Seat, now: Melee) -> Melee:
    """The fight with its spells, potions and other deeds as the roll would find them. It only reads."""
    return now if now.fight.rolled else _rechecked(seat, now)


def _rechecked(seat: Seat, now: Melee) -> Melee:
    standing = {pk: declared for pk in sorted(now.standing) if (declared := now.declared(pk))}
    if not standing:
        return now
    # The checks are the GM's, whoever is looking.
    judge = copy(seat.membership)
    judge.role = Role.GM
    act, fighters, lapses = onlooker(Seat(seat.user, judge)), dict(now.fighters), dict(now.lapses)
    revised: dict[int, DeclaredAction | None] = {}
    for pk, declared in standing.items():
        row, said = now.combatants[pk], fighters[pk].declaration
        if said.act == CombatAction.BLAST:
            declared = replace(declared, people=[now.combatants[each].character_id for each in said.targets])
        people = other_actions.people_of(act, declared)
        try:
            with act.waiving(other_actions.waivers(act, declared)):
                said, revised[pk], reason = _checked(act, row, said, declared, people)
        except RuleError as error:
            said, revised[pk] = fallback(said), None
            reason = f"{row}'s {declared.name or 'effort'} comes to nothing. {error}"
        fighters[pk] = replace(fighters[pk], declaration=said)
        if reason:
            secret = any(each.shown == Shown.HIDDEN for each in people)
            lapses[pk] = replace(lapses.get(pk, Lapse()), reason=reason, secret=secret)
    return replace(now, fighters=fighters, lapses=lapses, revised_actions=revised)


def review_round(act: ActionContext, now: Melee) -> Melee:
    """Before the roll. Returns the fight as it then stands."""
    before = len(act.recorder.images)
    store_changes(act, _rechecked(act.seat, now), now.combatants)
    if len(act.recorder.images) > before:
        now = melee(act.seat, now.fight)
    drop_stale_dice(act, now)
    return now


def store_changes(act: ActionContext, now: Melee, ids: Iterable[int]) -> None:
    """Make the declarations that the board shows for these their own."""
    for pk in sorted({*now.lapses, *now.revised_actions}.intersection(ids)):
        _store(now.combatants[pk], now.fighters[pk].declaration, now.declared(pk))
        if pk in now.lapses:
            _tell(act, now, now.combatants[pk])


def drop_stale_dice(act: ActionContext, now: Melee) -> None:
    for pk in sorted(filter(now.stale_dice, now.standing)):
        drop_real_dice(act, now.combatants[pk])


def _checked(
    act: ActionContext, row: Combatant, said: Declaration, declared: DeclaredAction, people: list[Character]
) -> tuple[Declaration, DeclaredAction, str]:
    """What is left of it, and what it has lost, if anything."""
    if said.act != CombatAction.BLAST:
        must_be_in_reach(act, row, people)
    if declared.kind != Kind.SPELL:
        other_actions.check_declared(act, row.character, declared, people)
        return said, declared, ""
    away = departed(row, people)
    if away and len(away) == len(people):
        raise Refusal("Those whom it was for have left the fight.")
    cast, targets = spells.check(act, row, declared, [each for each in people if each not in away])
    missed = len(targets) < len(declared.people)
    fewer = f"{declared.name} no longer reaches everyone whom it was for." * missed
    said = as_blast(said, cast) if said.act == CombatAction.BLAST else said
    return said, replace(declared, people=[each.pk for each in targets]) if fewer else declared, fewer


def _store(row: Combatant, said: Declaration, declared: DeclaredAction | None) -> None:
    """`said` has the circumstances of the whole melee, which are not the row's to keep."""
    own = Declaration.from_json(row.declaration).circumstances
    feat = {"feat": row.declaration["feat"]} if said.stunt and "feat" in row.declaration else {}
    stored = {"deed": declared.to_json()} if declared else {}
    row.declaration = replace(said, **own).to_json() | feat | stored
    row.save()


def _tell(act: ActionContext, now: Melee, row: Combatant) -> None:
    def words(name: Naming) -> str:
        doing = in_words(row, now.fighters[row.pk], now.declared(row.pk), now.combatants, name)
        return f"{lapse_in_words(now, row.pk, name)} {row} now {doing}."

    tell_declared(act, row.character, words)
