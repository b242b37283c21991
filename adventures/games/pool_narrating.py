"""The dice-pool game with no GM."""

from collections.abc import Callable
from functools import partial

from adventures.adventuring import Narrating, Rest, Who
from adventures.games import pool_fights, pool_orders
from adventures.models import Solo
from campaign.access import Seat
from campaign.engine.context import ActionContext
from characters.models import Character, PendingSkillTest
from characters.pool import skill_tests
from characters.pool.creation import create_random
from characters.pool.health import set_health, spare
from rules.pool import Health

_HURT = (Health.INJURED, Health.BADLY_INJURED)


def _hurry(act: ActionContext, solo: Solo) -> None:
    for asked in PendingSkillTest.objects.filter(campaign=act.campaign):
        skill_tests.answer(act, asked)
    pool_fights.hurry(act, solo)


def _own_rolls(seat: Seat) -> list[Callable[[ActionContext], object]]:
    due = PendingSkillTest.objects.filter(campaign=seat.campaign).select_related("character")
    return [partial(skill_tests.answer, asked=it) for it in due if it.character.controller_id == seat.user.pk]


def _tend(act: ActionContext, who: Who) -> list[Character]:
    """The unconscious live if somebody stands over them."""
    able = [each for each in who if Health(each.health).can_act]
    for each in who:
        if able and each.health == Health.UNCONSCIOUS and not each.spared:
            spare(act, each)
    return able


def _after_rest(act: ActionContext, who: Who) -> None:
    for each in who:
        if each.health in _HURT:
            set_health(act, each, Health(each.health).worse(-1), "rest")


def _mend(character: Character) -> None:
    character.health, character.wakes_at, character.spared = Health.HEALTHY.value, None, False


NARRATING = Narrating(
    solos=("the-borrowed-fire",),
    roll_character=create_random,
    fight_on=pool_fights.fight_on,
    give_order=pool_orders.give,
    fight_page=pool_orders.page,
    hurry=_hurry,
    own_rolls=_own_rolls,
    tend=_tend,
    kill=lambda act, character, cause: set_health(act, character, Health.DEAD, cause),
    rests=(Rest("Rest for two hours", 2),),
    mend=_mend,
    needs_rest=lambda character: character.health in (*_HURT, Health.UNCONSCIOUS),
    after_rest=_after_rest,
)
