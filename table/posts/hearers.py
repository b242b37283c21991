"""Whom a post can be whispered to."""

from campaign.access import Seat
from campaign.chat.commands import Hearer
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, Audience
from campaign.models import Membership
from characters import access


def person(member: Membership) -> Hearer:
    return Hearer(str(member), str(member), frozenset([member.user_id]))


def gms(seat: Seat, name: str = "GM", label: str = "the GM") -> Hearer:
    return Hearer(name, label, frozenset(each.user_id for each in seat.members if each.is_gm), gms=True)


def everyone(seat: Seat) -> list[Hearer]:
    members = {member.user_id: member for member in seat.members}
    hearers = [*(gms(seat, name) for name in ("GM", "GMs", "DM")), *map(person, seat.members)]
    for name, npc, player, borrower in access.known(seat).values_list("name", "npc", "player", "borrower"):
        if member := members.get(borrower or player):
            hearers.append(Hearer(name, f"{name} ({member})", frozenset([member.user_id])))
        else:
            hearers.append(gms(seat, name, f"{name} (the GM)") if npc else Hearer(name, name, frozenset()))
    return hearers


def audience(seat: Seat, hearer: Hearer | None) -> Audience:
    if hearer is None:
        return EVERYONE
    me = seat.user.pk
    return Audience(gms=True, users=(me,)) if hearer.gms else Audience(users=(me, *hearer.users))


def stay_within(seat: Seat, hearer: Hearer | None, named: Hearer) -> None:
    if hearer and named.users - {seat.user.pk} != hearer.users - {seat.user.pk}:
        clash = f"This is a whisper to {hearer.label}, but its command is for {named.label}."
        raise Refusal(f"{clash} Nothing was said: change one of the two.", "text")
