"""Founding, renaming and disbanding parties, and who is in each."""

from collections.abc import Sequence

from django.db.models import Max

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.models import Character, Purse
from parties import access
from parties.models import FIRST, Party, PartyMembership
from parties.stash.actions import hand_over, stored
from rules.names import listed

MAX_PARTIES = 20


@gm_only
def create_party(act: ActionContext, name: str, characters: Sequence[Character] = ()) -> Party:
    if len(access.parties(act.seat)) >= MAX_PARTIES:
        raise Refusal(f"A campaign holds at most {MAX_PARTIES} parties. Disband one first.")
    _check_name(act, name)
    last = Party.objects.filter(campaign=act.campaign).aggregate(last=Max("number"))["last"] or FIRST
    party = Party.objects.create(number=last + 1, name=name, purse=Purse.objects.create())
    act.say("party", f"A new party sets out: {party}.")
    move(act, party, characters)
    return party


def rename(act: ActionContext, party: Party, name: str) -> None:
    access.must_belong(act.seat, party)
    if name == party.name:
        return
    _check_name(act, name, party)
    party = stored(act, party)
    act.say("party", f"A new name for {party.in_a_sentence}: {name}.")
    party.name = name
    party.save()


@gm_only
def move(act: ActionContext, party: Party, characters: Sequence[Character]) -> None:
    moved = [each for each in characters if place(act, party, each)]
    if moved:
        act.say("party", f"{listed(moved)} {'join' if moved[1:] else 'joins'} {party.in_a_sentence}.", *moved)


def place(act: ActionContext, party: Party, character: Character) -> bool:
    """Put a character in a party, and tell whether that changed anything. The caller says so in the log."""
    membership = PartyMembership.objects.filter(character=character).first()
    if party.is_first:
        return bool(membership and membership.delete())
    if membership and membership.party_id == party.pk:
        return False
    membership = membership or PartyMembership(character=character)
    membership.party = party
    membership.save()
    return True


@gm_only
def disband(act: ActionContext, party: Party) -> None:
    if party.is_first:
        raise Refusal("The first party cannot be disbanded: it is where everyone else belongs.")
    first = access.party(act.seat, FIRST)
    PartyMembership.objects.filter(party=party).delete()
    hand_over(act, party, first, "Disbanded")
    party.disbanded = True
    party.save()
    act.say("party", f"Disbanded: {party}. Its members, gold and stash go to {first.in_a_sentence}.")


def _check_name(act: ActionContext, name: str, own: Party | None = None) -> None:
    others = [each for each in access.parties(act.seat) if not own or each.number != own.number]
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Refusal("Another party has that name.", "name")
