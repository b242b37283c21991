"""The roll for how many foes there are, in either game."""

from campaign.block import Act
from campaign.lines import GMS
from rules.expression import Result
from rules.working import steps


def log_count(act: Act, name: str, result: Result | None) -> None:
    """A number that was typed has no roll to show."""
    if result:
        text = f"How many of {name}: {result.expression.text}"
        act.say("roll", text, to=GMS, throws=result.throws, total=result.total, working=steps(result))
