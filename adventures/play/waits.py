"""What an adventure waits for: a toll, what follows a cue, and the GM's word on a way."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse

from adventures import access
from adventures.adventuring import adventuring
from adventures.cues import prompts
from adventures.models import Pointer, Prompt
from adventures.play.delve import living, markers
from adventures.topics import POINTERS
from campaign.access import Seat, seated
from campaign.awaited.waits import Wait, source
from campaign.deadlines.rules import Default
from campaign.models import Role
from parties.access import parties

# To refuse may start a fight.
TOLL = Default("toll", "the toll is left to the others, or to the GM", None)


@seated
def _prompts(seat: Seat) -> QuerySet[Prompt]:
    return access.prompts(seat)


@seated
def _pointed(seat: Seat) -> QuerySet[Pointer, tuple[int, int]]:
    rows = Pointer.objects.filter(campaign=seat.campaign, member__role=Role.PLAYER).exclude(wording="")
    return rows.values_list("party_number", "moved")


@source("adventures.prompt", "characters.saveresult")
def awaited_prompts(seat: Seat) -> Iterator[Wait]:
    for prompt in () if seat.campaign.narrated else _prompts(seat):
        if prompt.kind == Prompt.Kind.PAY and not prompt.branch:
            yield from _payers(seat, prompt)
        elif _is_the_gms_turn(seat, prompt):
            yield Wait("follow_up", str(prompt.pk), _FOLLOWS[prompt.kind])


_FOLLOWS = {
    "save": "The rolls are in. Say what follows",
    "fight": "The fight is over. Say what follows",
    "pay": "The toll is answered. Say what follows",
}


def _payers(seat: Seat, prompt: Prompt) -> Iterator[Wait]:
    for party in (each for each in parties(seat) if each.number == prompt.party_number):
        for user_id in {each.controller_id for each in living(seat, party)} - {None}:
            yield Wait("toll", str(prompt.pk), "Pay a toll, or refuse", user_id)


def _is_the_gms_turn(seat: Seat, prompt: Prompt) -> bool:
    if prompt.kind == Prompt.Kind.SAVE:
        return not (adventuring(seat).still_rolling(seat, prompt.ask) or prompts.is_spent(seat, prompt))
    return bool(prompt.branch) and not prompts.is_spent(seat, prompt)


@source(POINTERS, "adventures.marker:moved")
def awaited_ways(seat: Seat) -> Iterator[Wait]:
    pointed = set(_pointed(seat))
    for marker in markers(seat) if pointed else ():
        if (marker.party_number, marker.moved) in pointed:
            url = f"{reverse('table', args=[seat.campaign.pk])}?party={marker.party_number}"
            yield Wait("way", f"{marker.pk}:{marker.moved}", "The party points the way. Move it on", url=url)
