"""What players did to their sheets since the GMs last looked, and what they are asking for."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse
from django.utils.functional import cached_property

from campaign.access import Seat, events, one, seated
from campaign.awaited.waits import Wait, source
from campaign.engine.context import ActionContext, gm_only
from campaign.log import entries as log
from campaign.log.lines import GMS
from campaign.models import Event, EventDependency
from characters import access
from characters.models import ChangeRequest, Character, ReviewMark

MOST_SHOWN = 200


def requests(seat: Seat) -> QuerySet[ChangeRequest]:
    """Unfiltered: a request is for the GMs and for whoever controls its character."""
    rows = ChangeRequest.objects.filter(campaign=seat.campaign, character__dismissed=False)
    return rows.select_related("character__purse")


def request_to_change(seat: Seat, request_id: int) -> ChangeRequest:
    found = one(requests(seat), pk=request_id)
    if not (access.controls(seat, found.character) and access.reads(seat, found.character)):
        raise Http404
    return found


@gm_only
def mark_seen(act: ActionContext, through: int) -> None:
    """`through` is the last Event that the GM was shown, so that nothing newer slips by."""
    mark = ReviewMark.objects.filter(campaign=act.campaign).first() or ReviewMark()
    through = min(through, act.campaign.last_event)
    if through > mark.through:
        mark.through = through
        mark.save()
        act.say("review", "The players' changes are marked as seen.", to=GMS)


@dataclass(frozen=True)
class Review:
    """For GMs only. Nothing is loaded until a template asks for it."""

    seat: Seat

    @cached_property
    def requests(self) -> list[ChangeRequest]:
        return list(requests(self.seat).filter(declined=False))

    @cached_property
    def count(self) -> int:
        return self._unseen.count()

    @cached_property
    def shown(self) -> list[Event]:
        return list(self._unseen.order_by("number")[:MOST_SHOWN])

    @property
    def through(self) -> int:
        return self.shown[-1].number if self.shown else 0

    @cached_property
    def by_character(self) -> list[tuple[Character, list[log.Entry]]]:
        """An Event that changed several sheets, such as a gift, is listed under each."""
        entries = {entry.number: entry for entry in log.entries(self.seat, self.shown)}
        numbers: dict[Character, set[int]] = defaultdict(set)
        for subject, number in self._touches.filter(number__in=entries).values_list("subject", "number"):
            numbers[self._owners[subject]].add(number)
        in_order = sorted(numbers, key=lambda character: character.pk)
        return [(each, [entries[number] for number in sorted(numbers[each])]) for each in in_order]

    @cached_property
    def _owners(self) -> dict[str, Character]:
        played = access.everyone(self.seat).exclude(npc=True, player=None)
        return {subject: character for character in played for subject in character.undo_scopes()}

    @cached_property
    def _touches(self) -> QuerySet[EventDependency]:
        mark = ReviewMark.objects.filter(campaign=self.seat.campaign).first()
        return EventDependency.objects.filter(
            subject__in=self._owners, wrote=True, number__gt=mark.through if mark else 0
        )

    @cached_property
    def _unseen(self) -> QuerySet[Event]:
        """Saves and fights are left out, because the GM was there."""
        theirs = events(self.seat).filter(pk__in=self._touches.values("event"), by_gm=False, standing=True)
        return theirs.exclude(kind__in=("save", "undo")).exclude(topics__icontains="combat")


@seated
def _undecided(seat: Seat) -> QuerySet[ChangeRequest]:
    return requests(seat).filter(declined=False)


@source("characters.changerequest")
def awaited_approvals(seat: Seat) -> Iterator[Wait]:
    for each in _undecided(seat):
        urls = {
            "url": reverse("review", args=[each.campaign_id]),
            "asker_url": each.character.get_absolute_url(),
        }
        text = "Approve a new character" if each.is_arrival else "Approve a change to the sheet"
        yield Wait.asked_by(each.character, "approval", each.pk, text, aside=True, **urls)
