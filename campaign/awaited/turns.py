"""Whose turn it is, as one person's pages show it. Nothing here makes a query but the members' names."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.functional import cached_property

from accounts.models import User
from campaign.access import Seat
from campaign.awaited.waits import Wait, count_of, every_wait, own_waits, waiting_for
from campaign.deadlines.due import deadline_of
from campaign.models import Membership
from campaign.templatetags.ui import address

MOST_SHOWN = 12


@dataclass(frozen=True)
class Turn:
    """A wait as it is listed. `alike` counts it with those that read the same."""

    wait: Wait
    url: str
    alike: int
    # The moment, and what is done then.
    deadline: tuple[datetime, str] | None


@dataclass(frozen=True)
class Turns:
    seat: Seat
    # Given by a page that shows many campaigns, and has loaded all their members at once.
    given: list[Membership] | None = None

    @cached_property
    def count(self) -> int:
        return count_of(self._own)

    @cached_property
    def mine(self) -> list[Turn]:
        waits = sorted((wait for wait in self._own if not wait.news), key=lambda wait: wait.aside)
        return self._listed(waits)[:MOST_SHOWN]

    @property
    def unlisted(self) -> int:
        return sum(not wait.news for wait in self._own) - sum(turn.alike for turn in self.mine)

    @cached_property
    def news(self) -> list[Turn]:
        """The latest first."""
        return self._listed([wait for wait in reversed(self._own) if wait.news])[:MOST_SHOWN]

    @property
    def first(self) -> Wait | None:
        """The one that the table has room for: what holds play up, or else news, or else what can wait."""
        counted = (wait for wait in self._own if wait.counts)
        return min(counted, key=lambda wait: (wait.aside, bool(wait.news)), default=None)

    @property
    def has_news(self) -> bool:
        return any(wait.news and wait.counts for wait in self._own)

    @cached_property
    def others(self) -> list[tuple[Membership, list[Turn]]]:
        """For a GM: whom the table waits for."""
        by_user: dict[int, list[Wait]] = {}
        for wait in sorted(self._every, key=lambda wait: wait.aside) if self.seat.is_gm else ():
            if wait.user_id not in (None, self.seat.user.pk) and not wait.news:
                by_user.setdefault(wait.user_id or 0, []).append(wait)
        members = {each.user_id: each for each in self.given or self.seat.members} if by_user else {}
        return [(members[pk], self._listed(waits)) for pk, waits in by_user.items() if pk in members]

    @cached_property
    def asked(self) -> list[Wait]:
        """A player's requests that are still with the GMs."""
        return [wait for wait in self._every if wait.asker_id == self.seat.user.pk and not self.seat.is_gm]

    @property
    def says_anything(self) -> bool:
        return bool(self._own or self.others or self.asked)

    @cached_property
    def _own(self) -> list[Wait]:
        return own_waits(self.seat)

    @cached_property
    def _every(self) -> list[Wait]:
        return every_wait(self.seat.campaign)

    def _listed(self, waits: list[Wait]) -> list[Turn]:
        alike: dict[str, list[Wait]] = {}
        for wait in waits:
            alike.setdefault(str(wait), []).append(wait)
        campaign = self.seat.campaign
        table = address("table", campaign.pk)
        return [
            Turn(first, first.url or table, 1 + len(rest), deadline_of(campaign, first))
            for first, *rest in alike.values()
        ]


def seats_of(user: User) -> QuerySet[Membership]:
    """In every campaign and run that is not deleted."""
    return user.memberships.filter(campaign__deleted_at=None).select_related("campaign")


def waiting_in_all(user: User) -> int:
    return sum(count_of(waiting_for(member)) for member in seats_of(user))


def every_campaigns_turns(user: User) -> list[Turns]:
    """In two queries. Those that wait for this person come first, and the archived last."""
    seats = [Seat(user, member) for member in seats_of(user).order_by("-campaign_id")]
    members: dict[int, list[Membership]] = {seat.campaign.pk: [] for seat in seats if seat.is_gm}
    for member in Membership.objects.filter(campaign__in=members).select_related("user"):
        members[member.campaign_id].append(member)
    every = [Turns(seat, members.get(seat.campaign.pk)) for seat in seats]
    return sorted(every, key=lambda turns: (turns.seat.campaign.archived, not turns.mine, not turns.news))
