"""One party, as its page shows it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from campaign.access import Seat
from campaign.models import Membership
from characters.access import controls
from characters.loaded import LoadedCharacter
from characters.models import Character, Item
from parties import access
from parties.models import LedgerEntry, Party
from rules import tnt
from rules.explain import Number

RECENT_ENTRIES = 20


@dataclass(frozen=True)
class Member:
    loaded: LoadedCharacter
    player: Membership | None

    @property
    def scores(self) -> list[tuple[str, Number]]:
        return [(name, self.loaded.view.current(name)) for name in tnt.ATTRIBUTES]


@dataclass
class Overview:
    seat: Seat
    party: Party
    parties: list[Party]
    whole_ledger: bool = False
    attributes = tnt.ATTRIBUTES

    @cached_property
    def characters(self) -> list[Character]:
        return sorted(access.members(self.seat, self.party), key=lambda each: each.is_creature)

    @cached_property
    def members(self) -> list[Member]:
        players = {member.user_id: member for member in self.seat.members}
        found = self.seat.game.load_characters(self.seat, self.characters)
        return [Member(each, players.get(each.character.controller_id or 0)) for each in found]

    @cached_property
    def rating(self) -> Number:
        return tnt.combat_rating(each.loaded.view for each in self.members)

    @cached_property
    def played(self) -> list[Character]:
        return [each for each in self.characters if controls(self.seat, each)]

    @cached_property
    def claimants(self) -> list[Character]:
        """Who gets a one-click button beside each item. A GM, who plays everyone, picks in a panel."""
        own = [each for each in self.played if each.controller_id == self.seat.user.pk]
        return [each for each in own if not (each.is_creature or each.dead)]

    @cached_property
    def stash(self) -> list[Item]:
        return list(access.stash(self.party))

    @cached_property
    def ledger(self) -> list[LedgerEntry]:
        if self.party.pk is None:
            return []
        return list(self.party.ledger.all()[: None if self.whole_ledger else RECENT_ENTRIES])

    @property
    def ledger_is_cut(self) -> bool:
        return not self.whole_ledger and len(self.ledger) == RECENT_ENTRIES
