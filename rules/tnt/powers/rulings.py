"""Which powers can be played where there is no GM to rule on them."""

from rules.names import name_key
from rules.tnt.powers.schema import Power

LIGHTS = ("light", "lantern")
_LEFT_TO_THE_GM = ("judged", "wall", "lock", "unlock", "harming ground", "healing ground")


def needs_a_gm(power: Power) -> bool:
    """Whether all that it does is for a GM to say."""
    return name_key(power.name) not in LIGHTS and all(part.kind in _LEFT_TO_THE_GM for part in power.parts)


def has_a_ruling(power: Power) -> bool:
    """Whether a GM has to say what comes of any part of it."""
    left = any(part.kind in (*_LEFT_TO_THE_GM, "question") for part in power.parts)
    return left and name_key(power.name) not in LIGHTS


def needs_quiet(power: Power) -> bool:
    return power.ritual or power.part("question") is not None


def serves_in_a_fight(power: Power) -> bool:
    return not (needs_a_gm(power) or needs_quiet(power))
