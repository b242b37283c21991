"""A round of a fight, with the ten seconds that it takes."""

from campaign.block import Act
from combat.actions.rounds import apply_damage
from combat.models import Fight
from rules.clock import ROUND
from table.actions.time import pass_time


def apply_round(act: Act, fight: Fight) -> None:
    apply_damage(act, fight)
    pass_time(act, ROUND)
