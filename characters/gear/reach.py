"""Whether a character can lay hands on gear and gold just now."""

from django.db.models import QuerySet

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.access import controls
from characters.models import ChangeRequest, Character, Standing
from plumbing.prepared import prepared

# No route has this name. The gate of a campaign with no GM is asked for it as for one.
STORAGE = "storage"


@prepared
def _arrivals(character_id: int) -> QuerySet[ChangeRequest, bool]:
    asked = ChangeRequest.objects.filter(character=character_id, change__has_key="arrival")
    return asked.values_list("declined", flat=True)


def being_mended(character: Character) -> bool:
    """Whether it has yet to join the game, and is back with its player rather than before the GM."""
    return any(_arrivals(character.pk))


def may_correct(seat: Seat, character: Character) -> bool:
    return seat.is_gm or (controls(seat, character) and being_mended(character))


def must_correct(seat: Seat, character: Character) -> None:
    if not may_correct(seat, character):
        seat.must_be_gm()


def is_waiting(character: Character) -> bool:
    """Whether it has yet to be approved."""
    return bool(_arrivals(character.pk))


def must_be_admitted(character: Character) -> None:
    if is_waiting(character):
        raise Refusal(f"{character} needs the GM's approval to join the game.")


def must_be_in_the_game(seat: Seat, character: Character) -> None:
    """For a player's rolls. One that waits is never at the table, so most cost no query."""
    if not seat.is_gm and character.standing != Standing.ACTIVE:
        must_be_admitted(character)


def must_handle(act: ActionContext, character: Character) -> None:
    """A GM needs no reason, being the one who moves the things of the fallen for their companions."""
    if act.seat.is_gm or (act.campaign.narrated and character.dead):
        return
    must_be_admitted(character)
    if plight := act.seat.game.plight(act.seat, character):
        raise Refusal(
            f"{character} is {plight}." + " Ask the GM to move their things." * (not act.campaign.narrated)
        )
