"""Deaths and returns, as the hall of the fallen and the sheet's history show them."""

from dataclasses import dataclass

from campaign.access import Seat
from characters import access
from characters.loaded import load_characters
from characters.models import Character, Death
from religions.models import Farewell, Resurrection
from religions.resurrection.payments import Bill, best_bill


@dataclass(frozen=True)
class Fallen:
    character: Character
    death: Death | None
    farewell: Farewell | None
    bill: Bill
    mine: bool

    @property
    def xp_short(self) -> int:
        return max(self.bill.price.xp - self.character.xp, 0)


def fallen(seat: Seat) -> list[Fallen]:
    """Those who may yet return come first."""
    dead = access.readable(seat).filter(dead=True, mr=None)
    dead = dead.prefetch_related("deaths", "farewells", "resurrections", "pledges__purse")
    found = [
        Fallen(
            each.character,
            max(each.character.deaths.all(), key=lambda death: death.pk, default=None),
            next(iter(each.character.farewells.all()), None),
            best_bill(seat, each),
            access.controls(seat, each.character),
        )
        for each in load_characters(seat, dead)
    ]
    return sorted(found, key=lambda each: each.farewell is not None)


def passages(character: Character) -> list[Death | Resurrection]:
    """Newest first. Within one instant, deaths and returns take turns."""
    deaths, returns = list(character.deaths.all()), list(character.resurrections.all())
    # One who joined the campaign dead has a first return with no death before it.
    unrecorded = max(len(returns) + character.dead - len(deaths), 0)
    turns: dict[int, Death | Resurrection] = {2 * (n + unrecorded): death for n, death in enumerate(deaths)}
    turns |= {2 * n + 1: each for n, each in enumerate(returns)}
    return [turns[n] for n in sorted(turns, key=lambda n: (turns[n].game_time, n), reverse=True)]
