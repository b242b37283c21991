"""A power that has been paid for does its work."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from campaign.engine.context import ActionContext
from characters.harm.effects import add_effect
from characters.lines import public_name, tell
from characters.models import Character, Effect, EffectKind, Shown
from magic.outcomes import places, things
from magic.outcomes.cast import Cast, Landing, caster_score, describe, reached, size_of
from magic.outcomes.instant import INSTANT
from magic.outcomes.lasting import LASTING
from rules.tnt.powers import Part
from rules.tnt.powers.sizes import even_shares

LASTS: dict[str, Callable[[Landing], bool]] = {
    **LASTING,
    "store": things.store,
    places.WALL: places.place,
    places.PORTAL: places.place,
}


@dataclass(frozen=True)
class PendingResurrection:
    """A resurrection for `religions` to complete, since it keeps that history."""

    character: Character
    means: str


@dataclass(frozen=True)
class Departure:
    """Someone carried away, for `combat` to take out of their fight. `how` is their fate there."""

    character: Character
    how: str


Sequel = PendingResurrection | Departure


def take_effect(
    act: ActionContext,
    cast: Cast,
    targets: Sequence[Character],
    among: Sequence[Character] = (),
    *,
    damage_dealt: bool = False,
) -> list[Sequel]:
    """`targets` are willing or have failed their save. Damage and healing are split `among` all aimed at.

    With `damage_dealt`, a round of a fight has already dealt what `damage_of` counts.
    """
    affected = list(targets) if among else reached(cast, targets)
    parts = [part for part in cast.power.parts if not (damage_dealt and part.kind == "damage")]
    # All are sized before any lands, since the caster may be a target whose scores then change.
    planned = [_landings(act, cast, parts, target, among or affected) for target in affected]
    for landings in planned:
        _land(landings)
    return [sequel for target in affected for sequel in _sequels(cast, target)]


def share_of(cast: Cast, part: Part, target: Character, among: Sequence[Character]) -> int:
    size = size_of(cast, part)
    return even_shares(size, len(among))[among.index(target)] if part.kind in ("damage", "heal") else size


def blank_effect(cast: Cast, target: Character) -> Effect:
    return Effect(
        character=target,
        name=cast.power.name,
        magical=True,
        harmful=cast.power.hostile,
        caster=cast.caster,
        caster_int=max(caster_score(cast, "INT"), 0) * cast.strength,
        strength=cast.strength,
        note=cast.choices.get("words", ""),
    )


def _landings(
    act: ActionContext, cast: Cast, parts: Sequence[Part], target: Character, among: Sequence[Character]
) -> list[Landing]:
    shared = blank_effect(cast, target)
    effects = [shared if part.kind in LASTS else blank_effect(cast, target) for part in parts]
    return [
        Landing(act, cast, part, target, share_of(cast, part, target, among), effect)
        for part, effect in zip(parts, effects, strict=True)
    ]


def _land(landings: Sequence[Landing]) -> None:
    kept = None
    for at in landings:
        if at.part.kind in INSTANT:
            INSTANT[at.part.kind](at)
        elif at.part.kind in LASTS and LASTS[at.part.kind](at):
            kept = at
            if at.effect.part in ("", "judged"):
                at.effect.part = at.part.kind
    if kept:
        _keep(kept.act, kept.cast, kept.effect)


def _keep(act: ActionContext, cast: Cast, effect: Effect) -> None:
    power, who = cast.power, effect.character
    if not power.lasts:
        sizes = describe(cast) if cast.caster == who or cast.caster.shown == Shown.FULL else []
        text = f"The GM says what comes of {power.name}.{places.quoted_note(effect)}"
        tell(act, who, "effect", text, working=sizes)
    elif effect.kind == EffectKind.PLACE:
        add_effect(act, effect, cast.duration, places.stands(cast, effect))
    else:
        add_effect(act, effect, cast.duration, vague=f"{who} is under {power.name}.")


def _sequels(cast: Cast, target: Character) -> Iterator[Sequel]:
    power = cast.power
    if power.part("resurrect"):
        means = f"by {public_name(cast.caster)}'s {'spell' if power.is_spell else 'miracle'}"
        yield PendingResurrection(target, means)
    if power.part("banish") and not target.is_creature:
        yield Departure(target, "banished")
    elif power.part("teleport") and not cast.choices.get("stay"):
        yield Departure(target, "teleported")
