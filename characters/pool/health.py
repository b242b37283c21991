"""Moving along the health track, and the hours that the unconscious lie."""

from collections.abc import Collection

from django.db.models import Min, QuerySet

from campaign.clock import shift_rows
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.access import everyone, must_control
from characters.lines import because, tell
from characters.models import Character
from characters.pool.opposed_tests import drop_waiting
from rules.clock import HOUR
from rules.dice.rolls import roll_dice
from rules.pool import Health


def in_words(health: Health) -> str:
    return "in great health" if health is Health.GREAT else health.label.lower()


def check_move(act: ActionContext, character: Character, health: Health) -> None:
    must_control(act.seat, character)
    before = Health(character.health)
    if health is before:
        raise Refusal(f"{character} is already {in_words(health)}.", "health")
    if not act.seat.is_gm and (health is Health.DEAD or not before.can_act):
        raise Refusal("Only a GM can confirm a death, or bring someone round.", "health")


def set_health(act: ActionContext, character: Character, health: Health, reason: str = "") -> None:
    check_move(act, character, health)
    _move(character, health)
    text = f"{character} has died" if health is Health.DEAD else f"{character} is now {in_words(health)}"
    if health is Health.UNCONSCIOUS:
        hours = roll_dice(1, act.dice)
        character.wakes_at = act.now + hours.total * HOUR
        full = f"{text}{because(reason)}, for {hours.total} hour{'s' * (hours.total > 1)}."
        data = {"hurt": character.name, "falls": True}
        tell(act, character, "harm", full, f"{text}.", throws=hours.throws, data=data)
    else:
        effect = f": {health.effect} on every test" if health.modifier else ""
        tell(
            act,
            character,
            "death" if character.dead else "harm",
            f"{text}{because(reason)}{effect}.",
            f"{text}.",
            data={"hurt": character.name},
        )
    character.save()
    if not health.can_act:
        drop_waiting(character)


@gm_only
def spare(act: ActionContext, character: Character) -> None:
    """The GM's word that someone unconscious will wake."""
    if character.health != Health.UNCONSCIOUS or character.spared:
        raise Refusal(f"{character}'s life is not in question.")
    character.spared = True
    if character.wakes_at is None:
        # They joined the campaign unconscious, so their hours were never rolled.
        character.wakes_at = act.now + roll_dice(1, act.dice).total * HOUR
    character.save()
    tell(act, character, "heal", f"{character} will live.", f"{character} will live.")
    if character.wakes_at <= act.now:
        _come_round(act, character)


def next_waking(act: ActionContext) -> int | None:
    moment: int | None = _sleepers(act).aggregate(first=Min("wakes_at"))["first"]
    return moment


def wake(act: ActionContext, since: int) -> None:
    for character in _sleepers(act).filter(wakes_at__lte=act.now):
        _come_round(act, character)


def shift(act: ActionContext, ids: Collection[int], seconds: int) -> None:
    shift_rows(_sleepers(act).filter(pk__in=ids), seconds, "wakes_at")


def _sleepers(act: ActionContext) -> QuerySet[Character]:
    return everyone(act.seat).filter(health=Health.UNCONSCIOUS, spared=True)


def _come_round(act: ActionContext, character: Character) -> None:
    _move(character, Health.BADLY_INJURED)
    character.save()
    text = f"{character} comes round, badly injured."
    tell(act, character, "heal", text, text)


def _move(character: Character, health: Health) -> None:
    character.health, character.dead = health.value, health is Health.DEAD
    character.wakes_at, character.spared = None, False
