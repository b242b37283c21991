"""What becomes of the casts that wait for someone who has gone."""

from campaign.block import Act
from magic.actions import resolving
from magic.castings import parts
from magic.models import Reply, Stage


def stop_waiting(act: Act) -> None:
    """A dismissed creature's save is never rolled, so the cast goes on without it."""
    owed = parts(act.seat).filter(reply=Reply.ASKED, casting__stage=Stage.SAVING, character__dismissed=True)
    for part in owed:
        part.reply, part.ask = Reply.NO.value, None
        part.save()
        if all(other.reply != Reply.ASKED for other in resolving.parts_of(act, part.casting)):
            resolving.finish(act, part.casting)
