"""What the templates of a dice-pool sheet read. Nothing is loaded until a region asks for it."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.functional import cached_property

from campaign.access import Seat
from campaign.models import Membership
from characters import access
from characters.models import ChangeRequest, Character
from characters.pool.loaded import LoadedPoolCharacter, load_pool_character
from characters.roster.actions import players
from rules import Number, pool
from rules.pool.coins import split
from rules.pool.sheet import SkillLine, skill_groups


@dataclass(frozen=True)
class PoolSheetContext:
    seat: Seat
    character: Character

    @cached_property
    def loaded(self) -> LoadedPoolCharacter:
        return load_pool_character(self.seat, self.character)

    @property
    def player(self) -> Membership | None:
        return players(self.seat).get(self.character.controller_id or 0)

    @property
    def attributes(self) -> list[tuple[str, str, Number]]:
        return [
            (name, pool.ATTRIBUTES[name], Number.of(f"A die for each point of {name}", dice))
            for name, dice in self.loaded.attributes.items()
        ]

    @property
    def levels(self) -> list[pool.Health]:
        return list(pool.Health)

    @property
    def groups(self) -> list[tuple[str, list[SkillLine]]]:
        return list(skill_groups(self.loaded.hero, self.loaded.book).items())

    @property
    def coins(self) -> dict[str, int]:
        return split(self.character.purse.gold)

    @property
    def requests(self) -> QuerySet[ChangeRequest]:
        asked = ChangeRequest.objects.filter(character=self.character)
        return asked if access.controls(self.seat, self.character) else asked.none()
