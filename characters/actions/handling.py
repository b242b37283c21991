"""Whether a character can lay hands on gear and gold just now."""

from campaign.block import Act
from campaign.refusal import Refusal
from characters.figures import figure
from characters.models import Character
from characters.models.requests import ChangeRequest


def must_be_admitted(character: Character) -> None:
    if ChangeRequest.objects.filter(character=character, change__has_key="arrival").exists():
        raise Refusal(f"{character} needs the GM's approval to join the game.")


def must_handle(act: Act, character: Character) -> None:
    """A GM needs no reason, being the one who moves the things of the fallen for their companions."""
    if act.seat.is_gm:
        return
    must_be_admitted(character)
    now = figure(act.seat, character)
    if not now.able:
        raise Refusal(f"{character} is {now.view.state.value}. Ask the GM to move their things.")
