"""The dice of a round that was undone, read back from its Events."""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaign import access
from campaign.access import Seat
from campaign.engine.recording import Columns, RowImage
from campaign.models import Event
from combat.models import Combatant, Fight

_KEPT = ("faces", "seed", "typed", "typed_for", "typed_total", "charmed", "ruled_loss")
_LOOK_BACK = 50


def undone_dice(seat: Seat, fight: Fight) -> dict[int, Columns] | None:
    """By the combatant's id, as they last stood. None if no roll of this round has been undone. One query."""
    for _, move in groupby(_undone_steps(seat), itemgetter(0)):
        steps = [stored for _, stored in move]
        if any(f'"rolled_round": {fight.round}' in stored for stored in steps):
            dice = _dice(fight, (image for stored in reversed(steps) for image in json.loads(stored)))
            if dice is not None:
                return dice
    return None


@access.seated
def _undone_steps(seat: Seat) -> QuerySet[Event, tuple[int, str]]:
    """Each one's move, and its images as text, since few of them are worth parsing."""
    # By when they were undone, which an index holds. The steps of a move are undone together.
    undone = access.events(seat).filter(flipped_at__gt=0, standing=False, kind__in=("round", "roll"))
    steps = undone.order_by("-flipped_at", "-group", "-number")
    return steps.values_list("group", Cast("images", TextField()))[:_LOOK_BACK]


def _dice(fight: Fight, images: Iterable[RowImage]) -> dict[int, Columns] | None:
    dice: dict[int, Columns] | None = None
    for image in images:
        after = image["after"] or {}
        if (image["model"], image["pk"]) == (Fight._meta.label_lower, fight.pk) and "rolled_round" in after:
            if dice is not None:
                break
            if after["rolled_round"] == fight.round:
                dice = defaultdict(dict)
        elif dice is not None and image["model"] == Combatant._meta.label_lower:
            dice[image["pk"]] |= {name: after[name] for name in _KEPT if name in after}
    return dice
