"""With no GM, the log notes what changes hands, so that an outing's gifts can be told from its finds."""

from campaign.engine.context import ActionContext
from characters.models import Item, Purse

GOLD = ""


def note(act: ActionContext, source: Purse, to: Purse, what: Item | None, count: int) -> None:
    """On the line just said. With no item, it is gold."""
    if act.campaign.narrated and count:
        handed = act.event.lines[-1]["data"].setdefault("handed", [])
        handed.append((source.pk, to.pk, what.name if what else GOLD, count))
