"""What the names in a cue can mean in one campaign."""

import re
from functools import cache

from adventures.adventuring import adventuring
from adventures.models import RandomTable
from campaign.access import Seat
from rules.adventures.cue_check import Scope
from rules.adventures.cue_values import PICTURE
from rules.adventures.values import Adventure
from rules.names import name_key
from world import access as world
from world.maps.access import maps
from world.models import Map, Page, Picture
from world.pictures.access import sees, uploads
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


def to_reveal(seat: Seat, name: str, directory: Directory | None = None) -> Page | Map | Picture | None:
    """`name` is a name, a link's key, or a picture as Markdown has it."""
    if picture := PICTURE.fullmatch(name):
        stem = re.escape(seat.campaign.get_absolute_url())
        own = re.fullmatch(rf"{stem}pictures/([0-9]{{1,18}})/(?:\?v=\w+)?", picture["address"])
        found = uploads(seat).filter(pk=own[1]).first() if own else None
        return found if found and sees(seat, found) else None
    directory = directory or Directory(seat)
    target = directory.named(name, ("page", "map")) or directory.follow(Address.of(name)).target
    kind, _, pk = target.key.partition(":") if target else ("", "", "")
    if kind == "map":
        return maps(seat).filter(pk=pk).first()
    return world.pages(seat).filter(pk=pk).first() if kind == "page" else None
