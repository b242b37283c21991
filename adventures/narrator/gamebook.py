"""What the narrator's page shows one person. All of it may go to players."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property

from adventures.adventuring import adventuring
from adventures.models import Solo
from adventures.narrator import choices
from adventures.narrator.bearings import bearings
from adventures.narrator.endings import GIVEN_UP
from adventures.narrator.solos import voters
from adventures.narrator.story import Beat, open_page
from adventures.play.delve import Delve
from campaign.models import Membership
from rules.adventures.narration import on_search


@dataclass(frozen=True)
class Offer:
    kind: str
    key: str
    wording: str
    backers: Sequence[Membership]
    mine: bool
    bearing: str


@dataclass(frozen=True)
class Gamebook:
    delve: Delve
    solo: Solo

    @property
    def beats(self) -> list[Beat]:
        return open_page(self.delve, self.solo)

    @cached_property
    def fight(self) -> object:
        return adventuring(self.delve.seat).narrating.fight_page(self.delve.seat, self.solo)

    @property
    def has_several_rolls(self) -> bool:
        seat = self.delve.seat
        return self.solo.stage == Solo.Stage.ROLL and len(adventuring(seat).narrating.own_rolls(seat)) > 1

    @cached_property
    def voters(self) -> list[Membership]:
        return voters(self.delve.seat, self.solo)

    @property
    def leads(self) -> bool:
        return self.voters[0].user_id == self.delve.seat.user.pk

    @property
    def has_a_say(self) -> bool:
        return any(each.user_id == self.delve.seat.user.pk for each in self.voters)

    @property
    def can_turn_back(self) -> bool:
        return choices.can_turn_back(self.solo) and self.leads

    @cached_property
    def offers(self) -> list[Offer]:
        votes, own = self.solo.votes, self.solo.votes.get(str(self.delve.seat.user.pk))
        known = bearings(self.delve, self.solo.came_from) if self.solo.stage == Solo.Stage.WAY else {}
        return [
            Offer(
                it.kind,
                it.key,
                it.wording,
                [each for each in self.voters if votes.get(str(each.user_id)) == it.key],
                own == it.key,
                known.get(it.number, "") if it.kind == "exit" else "",
            )
            for it in choices.choices(self.solo, self.delve)
        ]

    @property
    def votes_to_give_up(self) -> bool:
        return self.has_a_say and choices.votes_to_give_up(self.delve.seat, self.solo)

    @property
    def giving_up(self) -> list[Membership]:
        return [each for each in self.voters if self.solo.votes.get(str(each.user_id)) == GIVEN_UP]

    @property
    def ways(self) -> list[Offer]:
        return [each for each in self.offers if each.kind not in ("search", "rest")]

    @property
    def is_last_page(self) -> bool:
        """As where a Twine story ends, which has no cue for it."""
        place = self.delve.place
        return not (place.parts.exits or self.solo.stopped or on_search(place))

    @property
    def pauses(self) -> list[Offer]:
        return [each for each in self.offers if each.kind in ("search", "rest")]
