"""The cues in a GM's line of chat, which wait above the table as buttons."""

from collections.abc import Sequence

from adventures.models import Prompt
from campaign.engine.context import ActionContext, gm_only
from campaign.log.lines import GMS


@gm_only
def offer_cues(act: ActionContext, party_number: int, cues: Sequence[str]) -> None:
    """Chat is outside undo and a prompt is not, so after any words this is a step of its own."""

    def offer(act: ActionContext) -> None:
        text = " ".join(cues)
        Prompt(kind=Prompt.Kind.ROW.value, party_number=party_number, title="From the chat", text=text).save()
        act.say("cue", f"Kept from the players: {text}", to=GMS)

    if act.event.lines:
        act.afterwards(offer)
    else:
        offer(act)
