"""Characters and their sheets, in the API."""

from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign.access import Seat
from campaign.api.gate import seat_of
from campaign.api.shapes import Money, Number, Paging
from characters import access, models
from characters.conditions import conditions
from characters.figures import Figure, figure
from characters.pool.leaf import PoolLeaf
from rules import tnt
from rules.tnt.casting import costs

router = Router(tags=["Characters"])


class Character(BaseModel):
    id: int
    name: str
    npc: bool
    readable: bool = Field(description="Whether you may read its sheet.")
    controlled: bool = Field(description="Whether you may act for it.")

    @classmethod
    def of(cls, seat: Seat, row: models.Character) -> "Character":
        reads, controls = access.reads(seat, row), access.controls(seat, row)
        return cls(id=row.pk, name=row.name, npc=row.npc, readable=reads, controlled=controls)


class CharacterPage(BaseModel):
    items: list[Character]
    count: int


class Item(BaseModel):
    id: int
    name: str
    quantity: int
    where: str
    grade: int | None = Field(description="Only in the dice-pool game.")
    skills: list[str] = Field(description="Those that it serves, in the dice-pool game.")

    @classmethod
    def of(cls, row: models.Item) -> "Item":
        graded = {"grade": row.grade or None, "skills": row.skills}
        return cls(id=row.pk, name=str(row.name), quantity=row.quantity, where=row.where, **graded)


class Attribute(BaseModel):
    current: Number
    save_adds: Number


class Attack(BaseModel):
    dice: Number
    adds: Number


class Effect(BaseModel):
    id: int
    name: str
    ends_at: int | None = Field(description="In seconds of game time.")


class Hero(BaseModel):
    race: str
    character_class: str
    level: Number
    xp: int
    next_level_xp: int
    edges: list[str]
    melee_adds: Number
    missile_adds: Number
    missile: Attack | None
    load: Number
    capacity: Number
    move: Number


class TntSheet(BaseModel):
    state: str
    health: Number = Field(description="Current CON, or the Monster Rating that is left.")
    full_health: int
    attributes: dict[str, Attribute]
    melee: Attack
    armour: Number
    effects: list[Effect]
    powers: list[str]
    monster_rating: int | None = Field(description="What a creature fights with. Null for a hero.")
    hero: Hero | None = Field(description="Null for a creature.")


class PoolSheet(BaseModel):
    health: Literal["great", "healthy", "injured", "badly_injured", "unconscious", "dead"]
    attributes: dict[str, Number]
    skills: dict[str, int] = Field(description="The dice of each trained skill.")
    attribute_points: int
    skill_points: int


class Sheet(BaseModel):
    """Of `tnt` and `pool`, only that of the campaign's game is filled."""

    id: int
    name: str
    npc: bool
    controlled: bool
    standing: str
    dead: bool
    money: Money
    items: list[Item]
    tnt: TntSheet | None = None
    pool: PoolSheet | None = None


@router.get("/campaigns/{int:campaign_id}/characters", response=CharacterPage)
def list_characters(request: HttpRequest, campaign_id: int, paging: Query[Paging]) -> CharacterPage:
    """Everyone whose name you may know."""
    seat = seat_of(request, campaign_id)
    known = access.known(seat).order_by("pk")
    return CharacterPage(items=[Character.of(seat, each) for each in known[paging.part]], count=known.count())


@router.get("/campaigns/{int:campaign_id}/characters/{int:character_id}", response=Sheet)
def get_sheet(request: HttpRequest, campaign_id: int, character_id: int) -> Sheet:
    """A character's sheet, with the working of each number."""
    seat = seat_of(request, campaign_id)
    row = access.character(seat, character_id)
    sheet = Sheet(
        id=row.pk,
        name=row.name,
        npc=row.npc,
        controlled=access.controls(seat, row),
        standing=row.standing,
        dead=row.dead,
        money=Money.of(seat, row.purse.gold),
        items=[Item.of(each) for each in models.Item.objects.filter(purse=row.purse_id)],
    )
    return sheet.model_copy(update={seat.game.key: _SHEETS[seat.game.key](seat, row)})


def _tnt_sheet(seat: Seat, row: models.Character) -> TntSheet:
    whole = figure(seat, row)
    view, effects = whole.view, conditions(seat, whole).effects
    return TntSheet(
        state=view.state.value,
        health=Number.of(view.health),
        full_health=view.full_health,
        attributes={
            name: Attribute(current=Number.of(view.current(name)), save_adds=Number.of(view.save_adds(name)))
            for name in tnt.ATTRIBUTES
        },
        melee=Attack(dice=Number.of(view.melee.dice), adds=Number.of(view.melee.adds)),
        armour=Number.of(view.armour),
        effects=[Effect(id=each.pk, name=each.name, ends_at=each.ends) for each, _ in effects],
        powers=list(costs(whole.being, whole.book)),
        monster_rating=view.fighting_mr if isinstance(view, tnt.CreatureSheet) else None,
        hero=None if row.is_creature else _hero(whole),
    )


def _hero(whole: Figure) -> Hero:
    sheet, hero = whole.sheet, whole.hero
    shot = sheet.missile.roll if sheet.missile else None
    return Hero(
        race=hero.race,
        character_class=hero.character_class,
        level=Number.of(sheet.level),
        xp=hero.xp,
        next_level_xp=sheet.next_level_xp,
        edges=[pick.label for pick in hero.edges],
        melee_adds=Number.of(sheet.melee_adds),
        missile_adds=Number.of(sheet.missile_adds),
        missile=Attack(dice=Number.of(shot.dice), adds=Number.of(shot.adds)) if shot else None,
        load=Number.of(sheet.load),
        capacity=Number.of(sheet.capacity),
        move=Number.of(sheet.move),
    )


def _pool_sheet(seat: Seat, row: models.Character) -> PoolSheet:
    leaf = PoolLeaf(seat, row)
    return PoolSheet(
        health=leaf.figure.health.value,
        attributes={name: Number.of(number) for name, _, number in leaf.attributes},
        skills=dict(leaf.figure.hero.skills),
        attribute_points=row.attribute_points,
        skill_points=row.skill_points,
    )


_SHEETS = {"tnt": _tnt_sheet, "pool": _pool_sheet}
