"""Runs of the long solo, each with one new character at its start."""

from accounts.models import User
from adventures.narrator.starting import begin, create_solo
from benchmarks.played.filling import session_of
from benchmarks.played.tables import LONG_SOLO, Sitter, Table
from campaign.engine.context import ActionContext
from characters.creation.actions import create_random
from rules.adventures.shipped import shipped


def set_off(runs: int) -> list[Table]:
    """The lone player sits in the place of a GM."""
    player = User.objects.create_user("lone")
    sitter = Sitter(session=session_of(player))

    def start(act: ActionContext) -> None:
        create_random(act, "", "Dwarf", "Warrior")
        begin(act)

    made = (create_solo(player, "tnt", shipped(LONG_SOLO), start) for _ in range(runs))
    return [Table(campaign=each.pk, fight=0, gm=sitter, players=[]) for each in made]
