"""What becomes of the casts that wait for someone who has gone."""

from campaign.block import Act
from magic.actions import resolving
from magic.castings import parts
from magic.models import Reply, Stage
from magic.outcomes import Sequel


def stop_waiting(act: Act) -> list[Sequel]:
    """A dismissed creature's save is never rolled, so the cast goes on without it."""
    sequels: list[Sequel] = []
    owed = parts(act.seat).filter(reply=Reply.ASKED, casting__stage=Stage.SAVING, character__dismissed=True)
    for part in owed:
        part.reply, part.ask = Reply.NO.value, None
        part.save()
        if all(other.reply != Reply.ASKED for other in resolving.parts_of(act, part.casting)):
            sequels += resolving.finish(act, part.casting)
    return sequels
