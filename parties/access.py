"""Which parties there are, who is in each, and who may use its stash. Every member may look."""

from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest

from campaign.access import Seat, one, seated
from campaign.engine.recording import untracked_reads
from campaign.http import asked_of_page
from characters.access import controls, in_play, must_control
from characters.models import Character, Item
from parties.models import FIRST, Party, PartyMembership


@seated
def _founded(seat: Seat) -> QuerySet[Party]:
    return Party.objects.filter(campaign=seat.campaign, disbanded=False).select_related("purse")


def parties(seat: Seat) -> list[Party]:
    """In order of founding. The first is always there, unsaved if nothing has needed its row yet."""
    with untracked_reads():
        found = _founded(seat)
    return found if found and found[0].is_first else [Party(campaign=seat.campaign, number=FIRST), *found]


def party(seat: Seat, number: int) -> Party:
    for each in parties(seat):
        if each.number == number:
            return each
    raise Http404


def party_of(seat: Seat, character: Character) -> Party:
    return party(seat, _party_number(character=character) or FIRST)


def _party_number(**match: object) -> int | None:
    return PartyMembership.objects.filter(**match).values_list("party__number", flat=True).first()


def members(seat: Seat, party: Party) -> QuerySet[Character]:
    """Its characters and hirelings who are in play."""
    return _members(seat, party.is_first, party.pk)


def every_member(seat: Seat, party: Party) -> list[Character]:
    return _every_member(seat, party.is_first, party.pk or 0)


def _members(seat: Seat, first: bool, party_id: int) -> QuerySet[Character]:
    memberships = PartyMembership.objects.filter(campaign=seat.campaign)
    if first:
        return in_play(seat).exclude(pk__in=memberships.values("character"))
    return in_play(seat).filter(pk__in=memberships.filter(party=party_id).values("character"))


_every_member = seated(_members)


def played_members(seat: Seat, party: Party) -> list[Character]:
    """The members for whom this person may use the stash."""
    with untracked_reads():
        return [each for each in every_member(seat, party) if controls(seat, each)]


def must_belong(seat: Seat, party: Party) -> None:
    if not (seat.is_gm or played_members(seat, party)):
        raise PermissionDenied(f"Only a GM, or a player with a character in {party}, can do that.")


def must_act_for(seat: Seat, party: Party, character: Character) -> None:
    must_control(seat, character)
    if not (seat.is_gm or members(seat, party).filter(pk=character.pk).exists()):
        raise PermissionDenied(f"{character} is not in {party}.")


def stash(party: Party) -> QuerySet[Item]:
    return Item.objects.filter(purse=party.purse_id) if party.pk else Item.objects.none()


def hireling(seat: Seat, character_id: int) -> Character:
    return one(in_play(seat).exclude(mr=None), pk=character_id)


def watched(request: HttpRequest, seat: Seat, among: list[Party] | None = None) -> Party:
    """The party that the page, or the page behind a panel, asks for with `?party=`. Else one's own."""
    among = among or parties(seat)
    asked = asked_of_page(request, "party")
    by_number = {str(each.number): each for each in among}
    if asked in by_number:
        return by_number[asked]
    if len(among) == 1 or seat.is_gm:
        return among[0]
    own = in_play(seat).filter(Q(player=seat.user) | Q(borrower=seat.user))
    foremost = own.order_by("dead", F("mr").asc(nulls_first=True), "pk").values("pk")[:1]
    return by_number.get(str(_party_number(character__in=foremost)), among[0])


def ticked(request: HttpRequest, seat: Seat) -> list[int]:
    """Whom a picker starts with: the living members of the party on screen."""
    return list(members(seat, watched(request, seat)).filter(dead=False).values_list("pk", flat=True))
