"""The sheet's tabs. Each is a page of its own, under the one header that `sheet_page` draws."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject, cached_property

from campaign.access import Seat
from campaign.http import page
from campaign.live.pages import Regions, live_page
from campaign.models import Membership
from characters import access
from characters.gear.item_list import ItemGroup, places
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, XpEntry
from characters.pool.sheet_context import PoolSheetContext
from characters.roster.actions import players
from characters.saves.pending import waiting
from rules import tnt
from rules.explain import Number

# House rules are the campaign app's rows, and the seats say who plays it.
TOPICS = {"magic", "religions", "characters", "campaign", "members"}


@dataclass(frozen=True)
class SheetContext:
    """What a sheet's templates read. Nothing is loaded until a region asks for it."""

    seat: Seat
    character: Character

    @cached_property
    def figure(self) -> LoadedCharacter:
        return load_character(self.seat, self.character)

    @property
    def player(self) -> Membership | None:
        return players(self.seat).get(self.character.controller_id or 0)

    @property
    def attributes(self) -> list[tuple[str, str, Number, Number]]:
        view = self.figure.view
        names = tnt.ATTRIBUTE_NAMES.items()
        return [(short, name, view.current(short), view.save_adds(short)) for short, name in names]

    @property
    def race_abilities(self) -> tuple[str, ...]:
        race = None if self.character.is_creature else self.seat.book.races.find(self.character.race)
        return race.abilities if race else ()

    @property
    def level_progress(self) -> tuple[int, int]:
        """XP earned within this level, and how much the level takes."""
        start = tnt.xp_for_level(self.figure.sheet.level.value)
        return self.character.xp - start, self.figure.sheet.next_level_xp - start

    @cached_property
    def with_pack_switched(self) -> tnt.Sheet:
        hero = self.figure.hero
        return tnt.work_out(replace(hero, pack_dropped=not hero.pack_dropped), self.seat.book)

    @property
    def places(self) -> list[ItemGroup]:
        return places(self.figure)

    @property
    def xp_log(self) -> list[tuple[XpEntry, int]]:
        """Newest first, each with the total that it brought the character to."""
        rows, total = [], self.character.xp
        for entry in self.character.xp_log.order_by("-pk"):
            rows.append((entry, total))
            total -= entry.amount
        return rows


# For each game: what its templates read, the page that its tabs extend, and the live regions above them.
FRAMES: dict[str, tuple[type[SheetContext | PoolSheetContext], str, Regions]] = {
    "tnt": (
        SheetContext,
        "characters/sheet_base.html",
        {
            "characters/sheet_header.html": TOPICS,
            "characters/pending.html": {"characters", "magic", "campaign"},
        },
    ),
    "pool": (
        PoolSheetContext,
        "pool/sheet_base.html",
        {"pool/sheet_header.html": TOPICS, "pool/pending.html": {*TOPICS, "combat"}},
    ),
}


def sheet_page(
    request: HttpRequest, seat: Seat, character: Character, template: str, **more: Any
) -> HttpResponse:
    """`template` extends its game's `sheet_base.html`, and has a live partial named `tab`."""
    leaf, base, above = FRAMES[seat.game.key]
    context = {
        "character": character,
        "leaf": leaf(seat, character),
        "sheet_base": base,
        "owns": access.owns(seat, character),
        "controls": access.controls(seat, character),
        "pending": SimpleLazyObject(lambda: waiting(seat, character)),
        **more,
    }
    return live_page(request, seat, template, context, {**above, "#tab": TOPICS})


@page
def sheet(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    tab = "creature" if character.is_creature else "gear"
    return sheet_page(request, seat, character, f"characters/sheet_{tab}.html")
