"""Rituals and fights do not go together."""

from collections.abc import Sequence

from campaign.engine.context import ActionContext
from characters.models import Character
from magic.casting import resolve
from magic.casting.pending import parts
from magic.models import Casting, Reply, Stage


def needs_peace(act: ActionContext, casting: Casting) -> bool:
    """Whether it is a ritual that the GM has not allowed a fight."""
    power = act.book.powers.find(casting.power)
    return bool(power and power.ritual) and all(it["rule"] != "ritual_in_fight" for it in casting.overruled)


def break_rituals(act: ActionContext, fighters: Sequence[Character]) -> None:
    """Those that any of these leads, shares or undergoes."""
    taking_part = parts(act.seat).filter(character__in=fighters, reply__in=(Reply.YES, Reply.UNWILLING))
    for casting in dict.fromkeys(part.casting for part in taking_part.exclude(casting__stage=Stage.SAVING)):
        if needs_peace(act, casting):
            resolve.fail(act, casting, "A fight has broken the ritual.")
