from dataclasses import dataclass

from django import template

from adventures import access
from adventures.adventuring import adventuring
from campaign.access import Seat
from rules.adventures.shipped import shipped
from world.display.backdrop import Backdrop, drawing_for

register = template.Library()
_DUSK = 19 * 60 * 60


@dataclass(frozen=True)
class Offer:
    """`taken` if the campaign has an adventure of that title."""

    name: str
    title: str
    about: str
    places: int
    taken: bool


@register.simple_tag
def shipped_offers(seat: Seat) -> list[Offer]:
    if seat.game.adventuring is None:
        return []
    ready = {name: shipped(name) for name in adventuring(seat).shipped}
    titles = set(access.adventures(seat).values_list("title", flat=True))
    return [
        Offer(name, each.title, each.intro.partition("\n")[0], len(each.places), each.title in titles)
        for name, each in ready.items()
    ]


@register.simple_tag
def cover(title: str, about: str) -> Backdrop:
    return Backdrop(drawing_for(title, "") or drawing_for(about[:500], "dungeon"), _DUSK)


@register.filter
def untaken(offers: list[Offer]) -> list[Offer]:
    return [each for each in offers if not each.taken]
