"""The party, as the cards on the table show it."""

from dataclasses import dataclass

from campaign.access import Seat
from campaign.memo import shared
from campaign.models import Membership
from characters import access
from characters.figures import Figure, figures_on_demand
from characters.models import Character
from parties.access import members
from parties.models import Party


@dataclass(frozen=True)
class Gauge:
    name: str
    value: int
    full: int


@dataclass(frozen=True)
class Card:
    character: Character
    figure: Figure
    player: Membership | None
    online: bool
    mine: bool
    viewer: int

    @property
    def drawn_for(self) -> int | None:
        """None if all in the viewer's role see the same. A power's caster gets a button to end it."""
        return self.viewer if self.mine or self.figure.effects else None

    @property
    def gauges(self) -> list[Gauge]:
        character, view = self.figure.character, self.figure.view
        if character.is_creature:
            return [Gauge("MR", view.health.value, view.full_health)]
        now = {name: view.current(name).value for name in ("CON", "ESS")}
        return [
            Gauge(name, value, value + max(character.lost.get(name, 0), 0)) for name, value in now.items()
        ]


def cards(seat: Seat, party: Party) -> list[Card]:
    """A player's own come first, and hirelings after characters."""
    players = {member.user_id: member for member in seat.members}
    found = []
    characters = shared(seat, ("members", party.number, seat.is_gm), lambda: list(members(seat, party)))
    for character, figure in zip(characters, figures_on_demand(seat, characters), strict=True):
        player = players.get(character.controller_id or 0)
        online = player is not None and (player.online or player.user_id == seat.user.pk)
        found.append(Card(character, figure, player, online, access.controls(seat, character), seat.user.pk))
    return sorted(found, key=lambda card: (not card.mine, card.character.is_creature))
