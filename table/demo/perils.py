"""One effect that the party can see, and one that it cannot."""

from campaign.block import Act
from characters.actions.effects import add_effect
from characters.models import Character, Effect
from rules.clock import HOUR
from table.demo.stage import Stage


def play(stage: Stage) -> None:
    stage.do(stage.gm, _drink_from_the_well, stage.party[1])


def _drink_from_the_well(act: Act, character: Character) -> None:
    note = "The last mouthful in the bucket."
    add_effect(act, Effect(character=character, name="Well water", modifiers={"STR": 2}, note=note), HOUR)
    add_effect(act, Effect(character=character, name="Marked by the deep", secret=True))
