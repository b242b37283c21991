"""The narrator's side of a dice-pool conflict.

`Solo.ready` has the number of the "round", and by a character's id the fields of their `Plan`.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from adventures import fight_orders
from adventures.fight_orders import has_a_player
from adventures.models import Solo
from campaign.engine.context import ActionContext
from characters.models import Character
from characters.pool.loaded import load_pool_characters, pool_book
from combat.conflicts import access, actions as conflicts
from combat.conflicts.rounds import contenders, exchanges, is_on, standing
from combat.models import Contender
from combat.unapplied import Unapplied
from rules.names import listed
from rules.pool import Health
from rules.pool.exchanges import best_skill, fighting_skills

ROUND = "round"


@dataclass(frozen=True)
class Plan:
    """It stands for the rounds before `until`. `rival` is a contender's id."""

    until: int = 0
    flees: bool = False
    rival: int = 0


def round_of(solo: Solo) -> int:
    return int(solo.ready.get(ROUND, 1))


def plan_of(solo: Solo, character_id: int) -> Plan:
    return Plan(**solo.ready.get(str(character_id), {}))


def is_ready(solo: Solo, character_id: int) -> bool:
    return plan_of(solo, character_id).until > round_of(solo)


def set_plan(solo: Solo, character_id: int, plan: Plan) -> None:
    solo.ready = solo.ready | {str(character_id): asdict(plan)}


def fight_on(act: ActionContext, solo: Solo) -> bool:
    conflict = access.conflicts(act.seat).first()
    if conflict is None:
        return False
    every, starts = contenders(conflict), list[int]()
    if ROUND not in solo.ready:
        solo.ready = {ROUND: 1}
        take_guard(act, every)
        if solo.purpose == Solo.Purpose.PRACTICE:
            fight_orders.show_in_full(each.character for each in every)
    while (on := is_on(every) and len(starts) < fight_orders.MOST_UNWATCHED) and not _waits(act, solo, every):
        act.in_round(conflict.began, round_of(solo))
        starts.append(len(act.event.lines))
        every = _fight_round(act, solo, every, len(starts))
    fight_orders.fold_earlier_rounds(act, starts)
    if not on:
        solo.ready = {}
        conflicts.end(act, conflict, rolled=Unapplied.DISCARD, won=not standing(every, foe=True))
        if down := [each.character for each in every if not Health(each.character.health).can_act]:
            act.say("fight", f"{listed(down)} {'have' if down[1:] else 'has'} fallen.", *down, folded=True)
    return on


def hurry(act: ActionContext, solo: Solo) -> None:
    for each in Contender.objects.filter(campaign=act.campaign, foe=False):
        if not is_ready(solo, each.character_id):
            set_plan(solo, each.character_id, Plan(round_of(solo) + 1))


def take_guard(act: ActionContext, every: Sequence[Contender]) -> None:
    """Each starts with their best fighting skill. Whatever an author gave a foe is what it fights with."""
    book = pool_book(act.seat)
    for each, loaded in zip(
        every, load_pool_characters(act.seat, [it.character for it in every]), strict=True
    ):
        each.skill = best_skill(loaded.hero, book) if each.foe else fighting_skills(loaded.hero, book)[0]
        each.attribute = book.usual_attribute(each.skill)
        each.save()


def _waits(act: ActionContext, solo: Solo, every: Sequence[Contender]) -> bool:
    heroes = (each.character for each in standing(every, foe=False))
    return any(has_a_player(act.seat, each) and not is_ready(solo, each.pk) for each in heroes)


def _fight_round(act: ActionContext, solo: Solo, every: list[Contender], fought: int) -> list[Contender]:
    """Those who run away take their blows, and give none. It gives those who are still in it."""
    plans = {each.pk: plan_of(solo, each.character_id) for each in standing(every, foe=False)}
    before = {each.character: each.character.health for each in every}
    act.say("round", f"Round {round_of(solo)}.")
    wanted = {pk: plan.rival for pk, plan in plans.items()}
    for hero, test in exchanges(act, every, wanted):
        if test.loser:
            spared = plans[hero.pk].flees and test.loser != hero.character
            (conflicts.spare_loser if spared else conflicts.hurt_loser)(act, test)
    gone = [each for each in standing(every, foe=False) if plans[each.pk].flees]
    if gone and not standing(every, foe=True):
        fight_orders.tell_too_late_to_run(act, [each.character for each in gone])
        gone = []
    left = [each for each in every if each not in gone]
    for each in gone:
        act.say("fight", f"{each} runs away.", each.character)
        if is_on(left):
            each.delete()
    _begin_next(act, solo, _change(before) or "someone has run away" * bool(gone), fought, left)
    return left


def _begin_next(act: ActionContext, solo: Solo, why: str, fought: int, left: list[Contender]) -> None:
    solo.ready = solo.ready | {ROUND: round_of(solo) + 1}
    going_on = any(is_ready(solo, each.character_id) for each in left)
    if why or fought * len(left) >= fight_orders.MOST_WORK:
        solo.ready = {ROUND: round_of(solo)}
    if why and going_on and is_on(left):
        act.say("round", f"Time to think again: {why}.")


def _change(before: dict[Character, str]) -> str:
    for who in (each for each, health in before.items() if each.health != health):
        if not Health(who.health).can_act:
            return "someone is out of the fight"
        if who.health == Health.BADLY_INJURED and not who.npc:
            return f"{who} is badly hurt"
    return ""
