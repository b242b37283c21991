"""What effects do as time passes: they tick, and they run out."""

from django.db.models import Min, QuerySet

from campaign.block import Act
from characters.actions.effects import end_effect
from characters.actions.harm import hurt
from characters.actions.hazards import burn
from characters.models import Effect, EffectKind


def next_tick(act: Act) -> int | None:
    return _earliest(act, "next_tick")


def tick(act: Act, since: int) -> None:
    for effect in _running(act).filter(next_tick__lte=act.now):
        (burn if effect.kind == EffectKind.BURNING else _drain)(act, effect)


def next_ending(act: Act) -> int | None:
    return _earliest(act, "ends")


def expire(act: Act, since: int) -> None:
    for effect in _running(act).filter(ends__lte=act.now):
        late = f"It is too late for an antidote to help {effect.character}."
        end_effect(act, effect, late if effect.kind == EffectKind.POISONED else "")


def _drain(act: Act, effect: Effect) -> None:
    character = effect.character
    points, *effect.ticks = effect.ticks
    attribute = "CON" if character.is_creature else effect.attribute
    hurt(act, character, points, attribute, "" if effect.secret else effect.name)
    if effect.ticks:
        effect.next_tick = act.now + effect.tick_every
        effect.save()
    else:
        end_effect(act, effect)


def _running(act: Act) -> QuerySet[Effect]:
    return Effect.objects.filter(campaign=act.campaign, character__dismissed=False)


def _earliest(act: Act, column: str) -> int | None:
    moment: int | None = _running(act).aggregate(first=Min(column))["first"]
    return moment
