"""A character's effects, as one person may see them."""

from dataclasses import dataclass

from campaign.access import Seat
from characters import access
from characters.harm.poison import doses
from characters.loaded import LoadedCharacter
from characters.models import Effect
from rules import tnt
from rules.clock import format_span
from rules.tnt.entries import Poison


@dataclass(frozen=True)
class Conditions:
    # Each with the time that it has left, if it has an end.
    effects: list[tuple[Effect, str]]
    awaits_verdict: bool
    can_coat: bool


def conditions(seat: Seat, loaded: LoadedCharacter) -> Conditions:
    seen = [effect for effect in loaded.effects if seat.is_gm or not effect.secret]
    return Conditions(
        [(effect, "" if effect.ends is None else format_span(effect.ends - seat.now)) for effect in seen],
        seat.is_gm and loaded.view.state == tnt.State.DYING,
        access.controls(seat, loaded.character) and loaded.able and bool(doses(loaded, Poison)),
    )
