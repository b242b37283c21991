"""Having seen a round's dice, a player may not change what they are added to, whatever the action."""

from campaign.engine.context import ActionContext
from campaign.engine.recording import RowImage
from campaign.engine.refusal import Refusal
from campaign.models import subject
from characters.models import Character, Purse
from combat.models import Combatant

_THINGS = ("characters.effect", "characters.item", "characters.purse")
_NUMBERS = frozenset({"attributes", "lost", "edges", "pack_dropped", "dismissed", "god"})


def keep_still(act: ActionContext) -> None:
    """The round's own steps are free, such as a charm's re-roll, and so is a save that was asked for."""
    event, wrote = act.event, act.recorder.wrote
    if act.seat.is_gm or event.group != event.number or any(line["kind"] == "save" for line in event.lines):
        return
    if not any(map(_counts, act.recorder.images)):
        return
    rolled = Combatant.objects.filter(campaign=act.campaign, fight__move__isnull=False, left="")
    for character, purse in rolled.values_list("character", "character__purse"):
        if subject(Character, character) in wrote or subject(Purse, purse) in wrote:
            raise Refusal("The round is rolled, and that could change it. Wait until the GM has applied it.")


def _counts(image: RowImage) -> bool:
    if image["model"] == "characters.character":
        return not _NUMBERS.isdisjoint(image["after"] or {})
    return image["model"] in _THINGS
