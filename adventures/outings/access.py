"""A campaign's offers and outings, and who may go on one."""

from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from adventures.adventuring import adventuring
from adventures.models import Adventure, Offer, Outing, Traveller, Verdict
from campaign.access import Seat, one
from characters import access as characters
from characters.gear.reach import is_waiting
from characters.models import Character, Standing


def offers(seat: Seat) -> QuerySet[Offer]:
    """One whose adventure is deleted lies idle, and is back if that is undone."""
    standing = Adventure.objects.filter(campaign=seat.campaign).values("pk")
    return Offer.objects.filter(campaign=seat.campaign, adventure_id__in=standing)


def offer(seat: Seat, offer_id: int) -> Offer:
    adventuring(seat)
    return one(offers(seat), pk=offer_id)


def outings(seat: Seat) -> QuerySet[Outing]:
    return with_travellers(Outing.objects.filter(campaign=seat.campaign))


def with_travellers(rows: QuerySet[Outing]) -> QuerySet[Outing]:
    bare = Traveller.objects.defer("start", "end", "effects", "levels")
    return rows.prefetch_related(Prefetch("travellers", bare))


def outing(seat: Seat, outing_id: int) -> Outing:
    return one(outings(seat), pk=outing_id)


def unsettled(seat: Seat) -> QuerySet[Outing]:
    return outings(seat).exclude(pk__in=Verdict.objects.filter(campaign=seat.campaign).values("outing_id"))


def verdict_on(outing: Outing) -> Verdict | None:
    return Verdict.objects.filter(outing_id=outing.pk).first()


@dataclass(frozen=True)
class Candidate:
    character: Character
    why_not: str


def candidates(seat: Seat, adventure_id: int) -> list[Candidate]:
    """This person's own living characters."""
    own = characters.readable(seat).filter(player=seat.user.pk, npc=False, dead=False, mr=None)
    found = list(own.exclude(standing=Standing.RETIRED)) if seat.plays else []
    theirs = Traveller.objects.filter(campaign=seat.campaign, character_id__in=[each.pk for each in found])
    away = set(theirs.filter(outing__in=unsettled(seat)).values_list("character_id", flat=True))
    been: set[int] = set()
    if not offers(seat).filter(adventure_id=adventure_id, repeatable=True).exists():
        excused = Verdict.objects.filter(campaign=seat.campaign, counts=False).values("outing_id")
        counted = theirs.filter(outing__adventure_id=adventure_id).exclude(outing__in=excused)
        been = set(counted.values_list("character_id", flat=True))
    return [Candidate(each, _why_not(seat, each, away, been)) for each in found]


def _why_not(seat: Seat, character: Character, away: set[int], been: set[int]) -> str:
    if character.pk in away:
        return "is on an outing already"
    if character.pk in been:
        return "has taken this adventure already"
    if character.borrower_id:
        return "is on loan"
    if character.standing != Standing.ACTIVE and is_waiting(character):
        return "needs the GM's approval to join the game"
    plight = seat.game.plight(seat, character)
    return plight and f"is {plight}"
