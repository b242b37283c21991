"""Whether a character can lay hands on gear and gold just now."""

from collections.abc import Callable

from django.db.models import QuerySet

from accounts.prepared import prepared
from campaign.access import Seat
from campaign.block import Act
from campaign.refusal import Refusal
from characters.figures import figure
from characters.models import Character
from characters.models.requests import ChangeRequest
from characters.pool.figures import pool_figure


def _tnt_plight(seat: Seat, character: Character) -> str:
    now = figure(seat, character)
    return "" if now.able else now.view.state.value


def _pool_plight(seat: Seat, character: Character) -> str:
    now = pool_figure(seat, character)
    return "" if now.able else now.health.label.lower()


# By game: what keeps someone from acting, if anything does.
_PLIGHT: dict[str, Callable[[Seat, Character], str]] = {"tnt": _tnt_plight, "pool": _pool_plight}


@prepared
def _arrivals(character_id: int) -> QuerySet[ChangeRequest, tuple[int]]:
    return ChangeRequest.objects.filter(character=character_id, change__has_key="arrival").values_list("pk")


def must_be_admitted(character: Character) -> None:
    if _arrivals(character.pk):
        raise Refusal(f"{character} needs the GM's approval to join the game.")


def must_handle(act: Act, character: Character) -> None:
    """A GM needs no reason, being the one who moves the things of the fallen for their companions."""
    if act.seat.is_gm:
        return
    must_be_admitted(character)
    if plight := _PLIGHT[act.seat.game.key](act.seat, character):
        raise Refusal(f"{character} is {plight}. Ask the GM to move their things.")
