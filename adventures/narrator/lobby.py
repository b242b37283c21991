"""What the lobby, and the list of who plays, show one person."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.functional import cached_property

from adventures.models import Solo
from adventures.narrator import company, endless, keepsakes, shelf
from adventures.narrator.solos import MOST_IN_PARTY, QUIET_MINUTES, heroes, is_called_off, may_join
from campaign.access import Seat
from campaign.members.views import site_of
from campaign.models import Membership
from characters import access
from characters.loaded import LoadedCharacter, load_on_demand
from characters.models import Character, Draft, Standing


@dataclass(frozen=True)
class Lobby:
    request: HttpRequest
    seat: Seat
    solo: Solo
    most = MOST_IN_PARTY
    link_days = company.LINK_DAYS
    quiet_minutes = QUIET_MINUTES

    @cached_property
    def host(self) -> Membership:
        return company.host(self.seat, self.solo)

    @property
    def hosts(self) -> bool:
        return self.host == self.seat.membership

    @cached_property
    def quiet_leader(self) -> Membership | None:
        return company.quiet_leader(self.seat, self.solo)

    @cached_property
    def called_off(self) -> bool:
        return is_called_off(self.solo)

    @cached_property
    def link(self) -> str:
        """Only the leader is given it."""
        found = company.link_of(self.seat) if self.hosts else None
        return site_of(self.request) + found.get_absolute_url() if found else ""

    @cached_property
    def sociable(self) -> bool:
        return company.is_sociable(self.seat)

    @property
    def blurb(self) -> str:
        """Any other introduction is its GM's."""
        return next((book.blurb for book in shelf.books() if book.name == self.solo.source), "")

    @property
    def depth(self) -> int:
        return endless.depth_of(self.solo)

    @cached_property
    def party(self) -> list[tuple[Character, LoadedCharacter, Membership | None]]:
        rows, players = heroes(self.seat), {each.user_id: each for each in self.seat.members}
        return [
            (row, loaded, players.get(row.controller_id or 0))
            for row, loaded in zip(rows, load_on_demand(self.seat, rows), strict=True)
        ]

    @property
    def has_room(self) -> bool:
        return len(heroes(self.seat)) < MOST_IN_PARTY

    @property
    def behind(self) -> list[Character]:
        return list(access.readable(self.seat).filter(player=self.seat.user, standing=Standing.BENCHED))

    @property
    def keepsakes(self) -> list[str]:
        return keepsakes.left_lately(self.seat)

    @property
    def drafts(self) -> list[Draft]:
        return list(access.drafts(self.seat))

    @property
    def is_latecomer(self) -> bool:
        return may_join(self.seat, self.solo)

    @property
    def lent(self) -> list[Character]:
        return company.lent_by(self.seat) if self.seat.members[1:] else []

    @property
    def has_strays(self) -> bool:
        """Whether someone's player has no seat any more, as when an account is deleted."""
        seated = {each.user_id for each in self.seat.members}
        return any(each.controller_id not in seated for each in heroes(self.seat))
