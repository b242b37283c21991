"""What a prompt still has to offer."""

from collections.abc import Sequence

from django.db.models import QuerySet

from adventures.adventuring import adventuring
from adventures.models import Prompt
from campaign.access import Seat, seated
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from characters.models import SaveResult
from rules.adventures.cues import Cue, Step, find_cues, read_steps


def branches(prompt: Prompt) -> dict[str, Sequence[Step]]:
    """What follows a fight or a toll that has no `then` of its own waits for it to be won or paid."""
    first, *rest = read_steps(prompt.text)
    return {"then": first.then or (() if prompt.kind == Prompt.Kind.SAVE else rest), "else": first.otherwise}


def cues_left(prompt: Prompt) -> list[Cue]:
    return [cue for cue in find_cues(prompt.text) if cue.key not in prompt.done]


def results(seat: Seat, ask: int) -> list[SaveResult]:
    rows = SaveResult.objects.filter(campaign=seat.campaign, ask=ask, character__dismissed=False)
    with untracked_reads():
        return list(rows.select_related("character__purse"))


def is_spent(seat: Seat, prompt: Prompt) -> bool:
    if prompt.kind == Prompt.Kind.ROW:
        return not cues_left(prompt)
    if prompt.kind != Prompt.Kind.SAVE:
        # The narrator has to learn of running away, even if no step follows it.
        return bool(prompt.branch) and not (seat.campaign.narrated or branches(prompt)[prompt.branch])
    steps = branches(prompt)
    waiting = (each for each in results(seat, prompt.ask) if not each.dealt)
    followed = any(steps["then" if each.success else "else"] for each in waiting)
    return not (followed or adventuring(seat).still_rolling(seat, prompt.ask))


def left_for(seat: Seat, party_number: int) -> list[Prompt]:
    """The oldest first. Listing them is not depending on them."""
    with untracked_reads():
        return _left_for(seat, party_number)


@seated
def _left_for(seat: Seat, party_number: int) -> QuerySet[Prompt]:
    return Prompt.objects.filter(campaign=seat.campaign, party_number=party_number).order_by("pk")


def clear_spent(act: ActionContext, party_number: int, leaving: bool = False) -> None:
    """A party that is `leaving` a place also leaves a table's row, and a toll that it has not answered."""
    for prompt in left_for(act.seat, party_number):
        unpaid = prompt.kind == Prompt.Kind.PAY and not prompt.branch
        if (leaving and (unpaid or prompt.kind == Prompt.Kind.ROW)) or is_spent(act.seat, prompt):
            prompt.delete()
