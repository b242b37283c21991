"""What the names in a cue can mean in one campaign."""

from functools import cache

from adventures.adventuring import adventuring
from adventures.models import RandomTable
from campaign.access import Seat
from rules.adventures.cue_check import Scope
from rules.adventures.values import Adventure
from rules.names import name_key
from world import access as world
from world.maps.access import maps
from world.models import Map, Page
from world.wiki.directory import Directory
from world.wiki.links import Address


def scope_of(seat: Seat, adventure: Adventure | None = None) -> Scope:
    """It asks the database only for the kinds of name that a cue turns out to use."""
    game = adventuring(seat)

    @cache
    def names(kind: str) -> set[str]:
        tables = RandomTable.objects.filter(campaign=seat.campaign, adventure=None).values_list(
            "name", flat=True
        )
        return set(map(name_key, tables if kind == "table" else game.encounters(seat)))

    @cache
    def has(kind: str, name: str) -> bool:
        return (
            to_reveal(seat, name, directory) is not None if kind == "page" else name_key(name) in names(kind)
        )

    directory = Directory(seat)
    return Scope(game.dialect, seat.book, has, adventure)


def to_reveal(seat: Seat, name: str, directory: Directory | None = None) -> Page | Map | None:
    target = (directory or Directory(seat)).follow(Address.of(name)).target
    if target and target.key.startswith("page:"):
        return world.pages(seat).filter(pk=target.key.removeprefix("page:")).first()
    return next((each for each in maps(seat) if name_key(each.name) == name_key(name)), None)
