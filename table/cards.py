"""The party, as the cards on the table show it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.utils.functional import cached_property

from campaign.access import Seat
from campaign.deadlines.away import away_in_words
from campaign.live.memo import shared
from campaign.models import Membership
from characters import access
from characters.loaded import LoadedCharacter, load_on_show
from characters.models import Character, Item
from characters.roster import actions as roster
from parties.access import every_member
from parties.models import Party


@dataclass(frozen=True)
class Gauge:
    name: str
    value: int
    full: int


@dataclass(frozen=True)
class Card:
    character: Character
    # The whole party's, loaded only if a game's card asks.
    all_loaded: Callable[[], dict[int, LoadedCharacter]]
    player: Membership | None
    online: bool
    mine: bool

    @cached_property
    def loaded(self) -> LoadedCharacter:
        return self.all_loaded()[self.character.pk]

    @property
    def absence(self) -> tuple[str, ...]:
        """Whether its player is away, and has left orders for it."""
        if self.player is None:
            return ()
        ordered = "standing orders" * bool(self.player.orders.get(str(self.character.pk)))
        return tuple(filter(None, (away_in_words(self.player), ordered)))

    @property
    def gauges(self) -> list[Gauge]:
        character, view = self.loaded.character, self.loaded.view
        if character.is_creature:
            return [Gauge("MR", view.health.value, view.full_health)]
        now = {name: view.current(name).value for name in ("CON", "ESS")}
        return [
            Gauge(name, value, value + max(character.lost.get(name, 0), 0)) for name, value in now.items()
        ]

    @property
    def stones_held_out(self) -> list[Item]:
        return [item for loaded in self.all_loaded().values() for item in loaded.items if item.journey]


def cards(seat: Seat, party: Party) -> list[Card]:
    """A player's own come first, and hirelings after characters."""
    players = shared(seat, "players", lambda: roster.players(seat))
    characters = shared(seat, ("members", party.number, seat.is_gm), lambda: every_member(seat, party))

    def load() -> dict[int, LoadedCharacter]:
        return {each.character.pk: each for each in load_on_show(seat, characters)}

    all_loaded = partial(shared, seat, ("loaded", party.number, seat.is_gm), load)
    found = []
    for character in characters:
        player = players.get(character.controller_id or 0)
        online = player is not None and (player.pk in seat.online or player.user_id == seat.user.pk)
        found.append(Card(character, all_loaded, player, online, access.controls(seat, character)))
    return sorted(found, key=lambda card: (not card.mine, card.character.is_creature))
