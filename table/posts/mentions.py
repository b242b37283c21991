"""Whom an `@name` means, and telling them."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse

from campaign import access
from campaign.access import Seat, seated
from campaign.awaited.waits import Wait, source
from campaign.log import index
from campaign.log.lines import Line, visible
from campaign.log.withdrawal import TOPIC as REVISED, revised_number
from campaign.models import LogIndexEntry, Membership
from characters.access import everyone
from characters.models import Shown

TOPIC = "mentions"
MOST_EACH = 10


def named(seat: Seat) -> list[tuple[str, str, set[int]]]:
    """Each name that can be mentioned, what it is, and the users whom it means.

    A hidden character is left out even for a GM, since a marked name would show that it exists.
    """
    gms = {member.user_id for member in seat.members if member.is_gm}
    found = [(str(member), "person", {member.user_id}) for member in seat.members]
    rows = everyone(seat).exclude(shown=Shown.HIDDEN).order_by("npc", "pk")
    for name, npc, player, borrower in rows.values_list("name", "npc", "player", "borrower"):
        users = {borrower or player} if borrower or player else gms if npc else set()
        found.append((name, "creature" if npc else "character", users))
    return found + [("GM", "every GM", gms)] * bool(gms)


def users_by_name(seat: Seat) -> dict[str, set[int]]:
    """In lower case. A player's character also answers to a first name that is nobody else's."""
    users: dict[str, set[int]] = defaultdict(set)
    first_names: dict[str, list[set[int]]] = defaultdict(list)
    for name, what, meant in named(seat):
        users[name.lower()] |= meant
        if what == "character":
            first_names[name.lower().partition(" ")[0].rstrip(",")].append(meant)
    return {name: meant[0] for name, meant in first_names.items() if not meant[1:]} | users


def in_story(seat: Seat, number: int) -> str:
    return f"{reverse('story', args=[seat.campaign.pk])}?at={number}"


def reached(seat: Seat, lines: list[Line]) -> set[int]:
    """The users who are mentioned where they can read it."""
    return {member.user_id for member in seat.members if _reaches(member, lines)}


def _reaches(member: Membership, lines: list[Line]) -> bool:
    read = visible(lines, Seat(member.user, member))
    return any(member.user_id in line["data"].get("mentioned", ()) for line in read)


@seated
def _filed(seat: Seat, headings: list[str], after: int) -> QuerySet[LogIndexEntry, tuple[str, int]]:
    # Given a condition for each member, SQLite would go through the campaign's whole index.
    filed = LogIndexEntry.objects.filter(campaign=seat.campaign, heading__in=headings, number__gt=after)
    return filed.order_by("-number").values_list("heading", "number")


@source(TOPIC, REVISED)
def awaited_mentions(seat: Seat) -> Iterator[Wait]:
    """The latest few that each person has not read. One that an edit added dates from that edit."""
    members = {index.mentioning(member.user_id): member for member in seat.members}
    read_by_all = min((member.read_through for member in seat.members), default=0)
    latest: dict[str, list[int]] = defaultdict(list)
    for heading, number in _filed(seat, list(members), read_by_all):
        if number > members[heading].read_through and len(latest[heading]) < MOST_EACH:
            latest[heading].append(number)
    if not latest:
        return
    wanted = {number for numbers in latest.values() for number in numbers}
    events = {event.number: event for event in access.events(seat).filter(number__in=wanted)}
    if earlier := set(map(revised_number, events.values())) - wanted:
        events |= {event.number: event for event in access.events(seat).filter(number__in=earlier)}
    for heading, numbers in latest.items():
        member = members[heading]
        for event in (events[number] for number in reversed(numbers)):
            post = events[revised_number(event)]
            if _reaches(member, post.lines):
                yield Wait(
                    "mention",
                    str(post.number),
                    f"{post.who} mentioned you",
                    member.user_id,
                    url=in_story(seat, post.number),
                    news="read",
                    number=event.number,
                    began=event.at.timestamp(),
                )
