"""The roll for how many foes there are, in either game."""

from campaign.engine.context import ActionContext
from campaign.log.lines import GMS
from rules.dice.expression import Result
from rules.dice.working import steps


def log_count(act: ActionContext, name: str, result: Result | None) -> None:
    """A number that was typed has no roll to show."""
    if result:
        text = f"How many of {name}: {result.expression.text}"
        act.say("roll", text, to=GMS, throws=result.throws, total=result.total, working=steps(result))
