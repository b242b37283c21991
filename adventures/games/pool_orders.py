"""A player's part in a dice-pool conflict that has no GM: what they see, and what they press."""

from dataclasses import dataclass, replace

from adventures import fight_orders as orders
from adventures.fight_orders import Order
from adventures.games import pool_fights as fights
from adventures.games.pool_fights import Plan
from adventures.models import Solo
from adventures.narrator.solos import NARRATOR, heroes
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.lines import tell
from characters.models import Character
from characters.pool.hands import Approach, dice_in_words, hand_of
from characters.pool.loaded import LoadedPoolCharacter, load_pool_character
from combat.conflicts import access, actions as conflicts, rounds
from combat.conflicts.board import ContenderView, board
from combat.models import Contender
from rules.pool import Health
from rules.pool.exchanges import fighting_skills

_DOING = {
    orders.FIGHT: "strikes",
    orders.READY: "strikes",
    orders.FLEE: "turns to run",
    orders.FIGHT_ON: "fights on",
    orders.STOP: "thinks again",
}


def give(act: ActionContext, solo: Solo, order: Order) -> None:
    conflict = access.conflicts(act.seat).first()
    order.must_be_for(conflict.pk if conflict else None, fights.round_of(solo))
    assert conflict
    every = rounds.contenders(conflict)
    if order.word == orders.REJOIN:
        away = _away(act.seat, {each.character_id for each in every})
        back = [each for each in away if order.is_for(act.seat, each)]
        orders.must_have_someone(back)
        with act.as_agent(NARRATOR):
            conflicts.bring_in(act, conflict, back)
            fights.take_guard(act, [each for each in rounds.contenders(conflict) if each.character in back])
        return
    own = [each for each in rounds.standing(every, foe=False) if order.is_for(act.seat, each.character)]
    orders.must_have_someone(own * (order.word in _DOING))
    if order.rival not in (0, *(each.pk for each in rounds.standing(every, foe=True))):
        raise Refusal("Choose a rival who still stands.")
    for each in own:
        _plan(act, solo, each, order)


def _plan(act: ActionContext, solo: Solo, contender: Contender, order: Order) -> None:
    if order.skill is not None:
        open_to = _approaches(load_pool_character(act.seat, contender.character))
        approach = next((each for each in open_to if each.skill == order.skill), None)
        if approach is None:
            raise Refusal("With no GM to judge anything else, a fight takes a fighting skill or plain Body.")
        conflicts.set_approach(act, contender, approach)
    rounds = {orders.FIGHT_ON: orders.ROUNDS_AT_A_TIME, orders.STOP: 0}.get(order.word, 1)
    was = fights.plan_of(solo, contender.character_id)
    plan = Plan(order.round + rounds, order.word == orders.FLEE, order.rival or was.rival)
    if order.word == orders.READY and fights.is_ready(solo, contender.character_id):
        return
    if plan != was:
        fights.set_plan(solo, contender.character_id, plan)
        act.in_round(contender.conflict.began, order.round)
        tell(act, contender.character, "declare", f"{contender} {_DOING[order.word]}.")


def _approaches(loaded: LoadedPoolCharacter) -> list[Approach]:
    skills = fighting_skills(loaded.hero, loaded.book)
    return [Approach(loaded.book.usual_attribute(skill), skill) for skill in skills]


def _away(seat: Seat, fighting: set[int]) -> list[Character]:
    return [each for each in heroes(seat) if each.pk not in fighting and Health(each.health).can_act]


@dataclass(frozen=True)
class Hand:
    """What one of the viewer's own can do. Each of `others` is another approach, with its dice."""

    place: ContenderView
    others: list[tuple[Approach, str]]
    fights_on: bool
    doing: str


@dataclass(frozen=True)
class FightPage:
    conflict_id: int
    round: int
    party: list[ContenderView]
    foes: list[ContenderView]
    hands: list[Hand]
    # The viewer's own who have run away.
    away: list[Character]
    awaited: list[str]

    @property
    def down(self) -> list[str]:
        return [each.name for each in self.party if not each.health.can_act]


def page(seat: Seat, solo: Solo) -> FightPage | None:
    shown = board(seat)
    if shown is None:
        return None
    party, foes = shown.sides.values()
    able, people = [each for each in party if each.health.can_act], {it.pk: it for it in heroes(seat)}
    # One who stands alone faces every foe in each round.
    hands = [
        _hand(
            seat, solo, each if able[1:] else replace(each, rivals=each.rivals[:1]), people[each.character_id]
        )
        for each in able
        if each.mine
    ]
    away = [
        it for it in _away(seat, {each.character_id for each in party}) if it.controller_id == seat.user.pk
    ]
    awaited = [each.name for each in able if not fights.is_ready(solo, each.character_id)]
    return FightPage(shown.conflict.pk, fights.round_of(solo), party, foes, hands, away, awaited)


def _hand(seat: Seat, solo: Solo, place: ContenderView, character: Character) -> Hand:
    loaded, plan = load_pool_character(seat, character), fights.plan_of(solo, character.pk)
    others = [
        (each, dice_in_words(hand_of(loaded, each).dice.value))
        for each in _approaches(loaded)
        if str(each) != place.approach
    ]
    doing = ("runs away" if plan.flees else "strikes") * fights.is_ready(solo, character.pk)
    return Hand(place, others, plan.until > fights.round_of(solo) + 1, doing)
