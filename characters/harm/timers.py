"""What effects do as time passes: they tick, and they run out."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from campaign.access import Seat, seated
from campaign.clock import shift_rows
from campaign.engine.context import ActionContext
from characters.harm.actions import hurt
from characters.harm.effects import end_effect
from characters.harm.hazards import burn
from characters.models import Effect, EffectKind


def next_tick(act: ActionContext) -> int | None:
    return min((tick for tick, _ in _moments(act.seat) if tick is not None), default=None)


def tick(act: ActionContext, since: int) -> None:
    for effect in _ticking(act.seat, act.now):
        (burn if effect.kind == EffectKind.BURNING else _drain)(act, effect)


def next_ending(act: ActionContext) -> int | None:
    return min((end for _, end in _moments(act.seat) if end is not None), default=None)


def expire(act: ActionContext, since: int) -> None:
    for effect in _ending(act.seat, act.now):
        late = f"It is too late for an antidote to help {effect.character}."
        end_effect(act, effect, late if effect.kind == EffectKind.POISONED else "")


def shift(act: ActionContext, ids: Collection[int], seconds: int) -> None:
    timed = _running(act.seat).filter(character__in=ids).exclude(ends=None, next_tick=None)
    shift_rows(timed, seconds, "ends", "next_tick")


def _drain(act: ActionContext, effect: Effect) -> None:
    character = effect.character
    points, *effect.ticks = effect.ticks
    attribute = "CON" if character.is_creature else effect.attribute
    hurt(act, character, points, attribute, "" if effect.secret else effect.name)
    if effect.ticks:
        effect.next_tick = act.now + effect.tick_every
        effect.save()
    else:
        end_effect(act, effect)


def _running(seat: Seat) -> QuerySet[Effect]:
    # What was created vanishes though its maker has gone.
    return Effect.objects.filter(Q(character__dismissed=False) | Q(part="create"), campaign=seat.campaign)


@seated
def _moments(seat: Seat) -> QuerySet[Effect, tuple[int | None, int | None]]:
    return _running(seat).values_list("next_tick", "ends")


@seated
def _ticking(seat: Seat, now: int) -> QuerySet[Effect]:
    return _running(seat).filter(next_tick__lte=now)


@seated
def _ending(seat: Seat, now: int) -> QuerySet[Effect]:
    return _running(seat).filter(ends__lte=now)
