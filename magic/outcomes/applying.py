"""A power that has been paid for does its work."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.block import Act
from characters.actions.effects import add_effect
from characters.models import Character, Effect, EffectKind, Shown
from characters.telling import public_name, tell
from magic.outcomes.cast import Cast, caster_score, describe, size_of
from magic.outcomes.instant import INSTANT
from magic.outcomes.landing import Landing
from magic.outcomes.lasting import LASTING
from rules.tnt.powers import Part
from rules.tnt.powers.sizes import duration_in_words, duration_of, even_shares


@dataclass(frozen=True)
class Raising:
    """A resurrection for `religions` to complete, since it keeps that history."""

    character: Character
    means: str


Sequel = Raising


def take_effect(
    act: Act,
    cast: Cast,
    targets: Sequence[Character],
    among: Sequence[Character] = (),
    *,
    damage_dealt: bool = False,
) -> list[Sequel]:
    """`targets` are willing or have failed their save. Damage and healing are split `among` all aimed at.

    With `damage_dealt`, a round of a fight has already dealt what `damage_of` counts.
    """
    untargeted = cast.power.targets in ("none", "optional") and not (targets or among)
    reached = [cast.caster] if untargeted else list(targets)
    for target in reached:
        _land(act, cast, target, list(among or reached), damage_dealt)
    means = f"by {public_name(cast.caster)}'s {'spell' if cast.power.is_spell else 'miracle'}"
    return [Raising(target, means) for target in reached if cast.power.part("resurrect")]


def _land(act: Act, cast: Cast, target: Character, among: list[Character], damage_dealt: bool) -> None:
    effect, keep = _blank(cast, target), False
    for part in cast.power.parts:
        if damage_dealt and part.kind == "damage":
            continue
        size = _share(cast, part, target, among)
        if part.kind in INSTANT:
            INSTANT[part.kind](Landing(act, cast, part, target, size, _blank(cast, target)))
        elif part.kind in LASTING and LASTING[part.kind](Landing(act, cast, part, target, size, effect)):
            keep = True
            if effect.part in ("", "judged"):
                effect.part = part.kind
    if keep:
        _keep(act, cast, effect)


def _share(cast: Cast, part: Part, target: Character, among: list[Character]) -> int:
    size = size_of(cast, part)
    return even_shares(size, len(among))[among.index(target)] if part.kind in ("damage", "heal") else size


def _blank(cast: Cast, target: Character) -> Effect:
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


def _keep(act: Act, cast: Cast, effect: Effect) -> None:
    power, who = cast.power, effect.character
    words = f" “{effect.note}”" if effect.note else ""
    lasts = duration_of(power, cast.strength)
    if not power.lasts:
        sizes = describe(cast) if cast.caster == who or cast.caster.shown == Shown.FULL else []
        tell(act, who, "effect", f"The GM says what comes of {power.name}.{words}", working=sizes)
    elif effect.kind == EffectKind.PLACE:
        span = ("for " if lasts else "") + duration_in_words(power, cast.strength)
        size = f" ({effect.detail})" if effect.detail else ""
        add_effect(act, effect, lasts, f"{who}'s {effect}{size} stands {span}.{words}")
    else:
        add_effect(act, effect, lasts, vague=f"{who} is under {power.name}.")
