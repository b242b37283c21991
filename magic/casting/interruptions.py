"""What becomes of a cast that waits, when someone leaves or a fight breaks out."""

from collections.abc import Sequence

from campaign.engine.context import ActionContext
from characters.models import Character
from magic.casting import resolve
from magic.casting.pending import parts
from magic.models import Casting, Reply, Stage
from magic.outcomes import Sequel


def stop_waiting(act: ActionContext) -> list[Sequel]:
    """A dismissed creature's save is never rolled, so the cast goes on without it."""
    sequels: list[Sequel] = []
    owed = parts(act.seat).filter(reply=Reply.ASKED, casting__stage=Stage.SAVING, character__dismissed=True)
    for part in owed:
        part.reply, part.ask = Reply.NO.value, None
        part.save()
        sequels += resolve.finish_if_settled(act, part.casting)
    return sequels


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
