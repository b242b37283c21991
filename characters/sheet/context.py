"""What the templates of a Tunnels & Trolls sheet read."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from campaign.access import Seat
from campaign.models import Membership
from characters.gear.item_list import ItemGroup, places
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character
from characters.roster.actions import players
from rules import Number, tnt


@dataclass(frozen=True)
class SheetContext:
    """Nothing is loaded until a region asks for it."""

    seat: Seat
    character: Character

    @cached_property
    def loaded(self) -> LoadedCharacter:
        return load_character(self.seat, self.character)

    @property
    def player(self) -> Membership | None:
        return players(self.seat).get(self.character.controller_id or 0)

    @property
    def attributes(self) -> list[tuple[str, str, Number, Number]]:
        view = self.loaded.view
        names = tnt.ATTRIBUTE_NAMES.items()
        return [(short, name, view.current(short), view.save_adds(short)) for short, name in names]

    @property
    def race_abilities(self) -> tuple[str, ...]:
        race = None if self.character.is_creature else self.seat.book.races.find(self.character.race)
        return race.abilities if race else ()

    @property
    def level_progress(self) -> tuple[int, int]:
        """XP earned within this level, and how much the level takes."""
        start = tnt.xp_for_level(self.loaded.sheet.level.value)
        return self.character.xp - start, self.loaded.sheet.next_level_xp - start

    @cached_property
    def with_pack_switched(self) -> tnt.Sheet:
        hero = self.loaded.hero
        return tnt.work_out(replace(hero, pack_dropped=not hero.pack_dropped), self.seat.book)

    @property
    def places(self) -> list[ItemGroup]:
        return places(self.loaded, self.seat.offers)
