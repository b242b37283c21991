"""Whom friends with no GM are waiting for."""

from collections.abc import Iterator

from adventures.models import Solo
from adventures.narrator.solos import solo_of, voters
from campaign.access import Seat
from campaign.awaited.waits import Wait, source


@source("adventures.solo")
def awaited_choices(seat: Seat) -> Iterator[Wait]:
    if not (seat.campaign.narrated and Solo.objects.filter(campaign=seat.campaign).exists()):
        return
    solo = solo_of(seat)
    if solo.stage not in (Solo.Stage.WAY, Solo.Stage.TOLL):
        return
    voting = voters(seat, solo)
    for member in voting if solo.by_vote else voting[:1]:
        if str(member.user_id) not in solo.votes:
            yield Wait("choice", str(solo.turn), "Choose what the party does", member.user_id)
