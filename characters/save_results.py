"""The record of who made a save or a test and who failed it, in either game."""

from campaign.engine.context import ActionContext
from characters.models import Character, SaveResult

ASKS_PER_EVENT = 100_000


def next_ask(act: ActionContext) -> int:
    """For rolls that are asked for at once. Every ask adds a line, so no two in one Event count the same."""
    return act.event.number * ASKS_PER_EVENT + len(act.event.lines)


def record(act: ActionContext, character: Character, label: str, success: bool, ask: int = 0) -> None:
    """Those that nobody asked for belong together if one action rolled them."""
    ask = ask or act.event.number * ASKS_PER_EVENT
    SaveResult(character=character, ask=ask, label=label[:400], success=success).save()
