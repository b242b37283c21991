"""Characters and their sheets, in the API."""

from enum import Enum
from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign.access import Seat
from campaign.api.gate import seat_of
from campaign.api.shapes import Money, Number, Paging
from characters import access, models
from characters.harm.conditions import conditions
from characters.loaded import LoadedCharacter, load_character
from characters.roster.actions import players
from rules import tnt
from rules.tnt.powers.casting import costs

router = Router(tags=["Characters"])


def _one_of(choices: type[Enum]) -> str:
    return "One of " + ", ".join(f"`{each.value}`" for each in choices) + "."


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
    name: str = Field(description="Its kind, such as `Long Sword`.")
    label: str = Field(description="As a sheet shows it, such as `Long Sword +1`.")
    quantity: int
    where: str = Field(description=_one_of(tnt.Where))
    note: str
    grade: int | None = Field(description="Only in the dice-pool game.")
    skills: list[str] = Field(description="Those that it serves, in the dice-pool game.")

    @classmethod
    def of(cls, row: models.Item) -> "Item":
        columns = {name: getattr(row, name) for name in ("id", "name", "quantity", "where", "note", "skills")}
        return cls(label=str(row), grade=row.grade or None, **columns)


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


class Edge(BaseModel):
    name: str
    rank: int
    choice: str = Field(description="Such as a weapon, for an edge that takes one.")


class Power(BaseModel):
    name: str
    cost: Number = Field(description="In ESS, at strength 1 and on a level 1 target.")


class Hero(BaseModel):
    race: str
    character_class: str
    god: str
    order: str
    level: Number
    xp: int
    next_level_xp: int
    edges: list[Edge]
    melee_adds: Number
    missile_adds: Number
    missile: Attack | None
    load: Number
    capacity: Number
    move: Number


class TntSheet(BaseModel):
    state: str = Field(description=_one_of(tnt.State))
    health: Number = Field(description="Current CON, or the Monster Rating that is left.")
    full_health: int
    attributes: dict[str, Attribute]
    melee: Attack
    armour: Number
    effects: list[Effect]
    powers: list[Power]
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
    player: str | None = Field(description="The username of whoever plays it now.")
    standing: str = Field(description=_one_of(models.Standing))
    dead: bool
    homeland: str
    motivation: str
    backstory: str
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
    player = players(seat).get(row.controller_id or 0)
    sheet = Sheet(
        id=row.pk,
        name=row.name,
        npc=row.npc,
        controlled=access.controls(seat, row),
        player=player.user.username if player else None,
        standing=row.standing,
        dead=row.dead,
        homeland=row.homeland,
        motivation=row.motivation,
        backstory=row.backstory,
        money=Money.of(seat, row.purse.gold),
        items=[Item.of(each) for each in models.Item.objects.filter(purse=row.purse_id)],
    )
    return sheet.model_copy(update={seat.game.key: seat.game.api_sheet(seat, row)})


def tnt_sheet(seat: Seat, row: models.Character) -> TntSheet:
    whole = load_character(seat, row)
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
        powers=[Power(name=name, cost=Number.of(it)) for name, it in costs(whole.being, whole.book).items()],
        monster_rating=view.fighting_mr if isinstance(view, tnt.CreatureSheet) else None,
        hero=None if row.is_creature else _hero(whole),
    )


def _hero(whole: LoadedCharacter) -> Hero:
    sheet, hero = whole.sheet, whole.hero
    shot = sheet.missile.roll if sheet.missile else None
    return Hero(
        race=hero.race,
        character_class=hero.character_class,
        god=whole.character.god,
        order=whole.character.order,
        level=Number.of(sheet.level),
        xp=hero.xp,
        next_level_xp=sheet.next_level_xp,
        edges=[Edge(name=pick.edge, rank=pick.rank, choice=pick.choice) for pick in hero.edges],
        melee_adds=Number.of(sheet.melee_adds),
        missile_adds=Number.of(sheet.missile_adds),
        missile=Attack(dice=Number.of(shot.dice), adds=Number.of(shot.adds)) if shot else None,
        load=Number.of(sheet.load),
        capacity=Number.of(sheet.capacity),
        move=Number.of(sheet.move),
    )
