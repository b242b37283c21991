"""What becomes of the casts that wait for someone who has gone."""

from campaign.engine.context import ActionContext
from magic.casting import resolve
from magic.casting.pending import parts
from magic.models import Reply, Stage
from magic.outcomes import Sequel


def stop_waiting(act: ActionContext) -> list[Sequel]:
    """A dismissed creature's save is never rolled, so the cast goes on without it."""
    sequels: list[Sequel] = []
    owed = parts(act.seat).filter(reply=Reply.ASKED, casting__stage=Stage.SAVING, character__dismissed=True)
    for part in owed:
        part.reply, part.ask = Reply.NO.value, None
        part.save()
        if all(other.reply != Reply.ASKED for other in resolve.parts_of(act, part.casting)):
            sequels += resolve.finish(act, part.casting)
    return sequels
