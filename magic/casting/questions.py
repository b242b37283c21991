"""The questions that powers have put to the GM, and that wait for an answer."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaign.access import Seat, seated
from campaign.awaited import Wait
from campaign.live.memo import shared
from characters import access
from characters.models import Character, Effect
from magic.outcomes.places import QUESTION


def open_questions(seat: Seat, only: object = None) -> list[Effect]:
    """For the GMs and for each asker's player. `only` narrows them to one character's."""
    return [
        question
        for question in shared(seat, QUESTION, lambda: _waiting(seat))
        if access.controls(seat, question.character)
        and access.reads(seat, question.character)
        and (not isinstance(only, Character) or question.character == only)
    ]


@seated
def _waiting(seat: Seat) -> QuerySet[Effect]:
    waiting = Effect.objects.filter(campaign=seat.campaign, part=QUESTION, character__dismissed=False)
    return waiting.select_related("character")


def awaited_rulings(seat: Seat) -> Iterator[Wait]:
    return (Wait("answer", question.character, question, for_gms=True) for question in _waiting(seat))
