"""When the magic in an item ends, a fight that has it among its thrown weapons follows."""

from typing import Any

from campaign.engine.context import ActionContext
from characters.gear.conjured import CREATE, PARTS
from characters.models import Effect
from combat.models import Combatant


def follow_ended_things(act: ActionContext) -> None:
    """For the effects that this action has ended. It may be called more than once."""
    for image in list(act.recorder.images):
        before = image["before"] or {}
        if image["model"] == Effect._meta.label_lower and not image["after"] and before.get("part") in PARTS:
            _forget_thrown(act, before["source"], vanishes=before["part"] == CREATE)


def _forget_thrown(act: ActionContext, mark: int, vanishes: bool) -> None:
    """A transmuted weapon that lies on the field was not there to turn back, and so stays as it is."""
    for row in Combatant.objects.filter(campaign=act.campaign).exclude(thrown=[]):
        kept: list[dict[str, Any]] = [each for each in row.thrown if each.get("mark") != mark]
        if len(kept) < len(row.thrown):
            plain = [each | {"mark": None, "note": ""} for each in row.thrown if each.get("mark") == mark]
            row.thrown = kept if vanishes else [*kept, *plain]
            row.save()
