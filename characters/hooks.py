"""What the lower apps of Tunnels & Trolls ask of its higher ones. `delvekeep.games.tnt` fills it in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from campaign.access import Seat


@dataclass(frozen=True)
class TntHooks:
    # Someone's row in the fight under way, if they are in it. The next seven take that row.
    place_of: Callable[..., Any]
    as_caster: Callable[..., Any]
    blast_targets: Callable[..., tuple[int, ...]]
    declare_spell: Callable[..., None]
    declare_potion: Callable[..., None]
    declare_antidote: Callable[..., None]
    declare_coating: Callable[..., None]
    declare_dousing: Callable[..., None]
    fight_under_way: Callable[..., bool]
    withdraw: Callable[..., None]
    carry_away: Callable[..., None]
    step_through_portal: Callable[..., None]
    enlist_summoned: Callable[..., None]
    follow_ended_things: Callable[..., None]
    resurrect: Callable[..., object]
    hear_plea: Callable[..., object]
    hear_cast: Callable[..., None]
    ticked: Callable[..., list[int]]


def tnt_hooks(seat: Seat) -> TntHooks:
    return cast(TntHooks, seat.game.hooks)
