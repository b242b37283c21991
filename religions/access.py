"""Temples are everyone's to see. A resurrection is as secret as its character's sheet."""

from django.db.models import QuerySet

from campaign.access import Seat, one
from campaign.engine.recording import untracked_reads
from characters.access import controls, in_play, readable
from characters.models import Character
from parties.access import parties, played_members
from parties.models import Party
from religions.models import Resurrection, Temple
from rules import format_money


def temples(seat: Seat) -> QuerySet[Temple]:
    found = Temple.objects.filter(campaign=seat.campaign).order_by("archived", "pk")
    return found if seat.is_gm else found.filter(archived=False)


def temple(seat: Seat, temple_id: int) -> Temple:
    return one(temples(seat), pk=temple_id)


def temple_to_change(seat: Seat, temple_id: int) -> Temple:
    found = temple(seat, temple_id)
    seat.must_be_gm()
    return found


def resurrections(seat: Seat) -> QuerySet[Resurrection]:
    return Resurrection.objects.filter(character__in=readable(seat)).select_related("character__purse")


def resurrection(seat: Seat, resurrection_id: int) -> Resurrection:
    return one(resurrections(seat), pk=resurrection_id)


def payers(seat: Seat, character: Character) -> dict[int, Character | Party]:
    """Whose gold this person may spend on `character`, by the id of the purse. Its own comes first."""
    with untracked_reads():
        people = [each for each in (character, *in_play(seat)) if controls(seat, each)]
        shared = [each for each in parties(seat) if each.pk and (seat.is_gm or played_members(seat, each))]
    owners: list[Character | Party] = [*people, *shared]
    return {owner.purse_id: owner for owner in owners}


def purse_choices(seat: Seat, character: Character, own: bool) -> list[tuple[int, str]]:
    return [
        (purse_id, f"{owner}, with {format_money(owner.purse.gold)}")
        for purse_id, owner in payers(seat, character).items()
        if own or owner != character
    ]
