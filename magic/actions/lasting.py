"""Powers after they are cast: letting one go, and what warded ground does to those on it."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.access import Seat
from campaign.block import Act
from campaign.refusal import Refusal
from characters import access
from characters.actions.effects import end_effect
from characters.actions.harm import heal, must_be_able
from characters.actions.hazards import strike
from characters.figures import figure
from characters.models import Character, Effect
from rules import tnt
from rules.tnt.powers.conditions import tags_in_words

GROUNDS = ("harming ground", "healing ground")


def lasting_powers(seat: Seat) -> QuerySet[Effect]:
    """Those whose caster and bearer this person knows of."""
    rows = Effect.objects.filter(character__in=access.known(seat), caster__in=access.readable(seat))
    return (rows if seat.is_gm else rows.filter(secret=False)).select_related("character")


def release(act: Act, effect: Effect) -> None:
    if effect.caster is None:
        raise Refusal(f"Nobody cast {effect}.")
    access.must_control(act.seat, effect.caster)
    must_be_able(act, effect.caster)
    end_effect(act, effect)


def cross_ground(act: Act, ground: Effect, who: Sequence[Character], rounds: int = 1) -> None:
    """Protection counts anew in each round."""
    act.seat.must_be_gm()
    if ground.part not in GROUNDS:
        raise Refusal(f"{ground} is not cast on the ground.")
    for character in who:
        if ground.against and not figure(act.seat, character).tags & set(ground.against):
            act.forbid(
                f"{ground} touches only {tags_in_words(tuple(ground.against))}, not {character}.", "who"
            )
        if ground.part == "healing ground":
            heal(act, character, ground.size * rounds, cause=ground.name)
            continue
        for _ in range(rounds):
            strike(act, character, ground.size, "magical", cause=ground.name)
            if figure(act.seat, character).view.state in (tnt.State.DYING, tnt.State.DEAD):
                break
