from typing import TYPE_CHECKING, cast

from campaign.access import Seat

if TYPE_CHECKING:
    from delvekeep.games.tnt import Tnt


def tnt_game(seat: Seat) -> "Tnt":
    """For the code of Tunnels & Trolls alone, which reaches the apps above its own through this."""
    return cast("Tnt", seat.game)
