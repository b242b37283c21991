"""Putting a finished dice-pool character into a campaign."""

from campaign.access import Seat
from campaign.engine.context import ActionContext, players_only
from characters.faces.kinds import picture_for
from characters.lines import scores_in_words, tell
from characters.models import Character, Item, Purse, Shown
from characters.pool.loaded import LoadedPoolCharacter, pool_book
from characters.sheet.edits import joins
from rules import pool


@players_only
def enrol(
    act: ActionContext,
    hero: pool.Hero,
    *,
    npc_shown: str = "",
    player_id: int | None = None,
    portrait: str = "",
) -> Character:
    """The actor's own, unless a GM names its player, or makes it an NPC by saying how it is shown."""
    if npc_shown or player_id not in (None, act.seat.user.pk):
        act.seat.must_be_gm()
    portrait, emblem = picture_for(act, hero.name) if npc_shown and not portrait else (portrait, "")
    purse = Purse.objects.create(gold=hero.copper)
    character = Character.objects.create(
        name=hero.name,
        npc=bool(npc_shown),
        player_id=None if npc_shown else player_id or act.seat.user.pk,
        shown=npc_shown or Shown.FULL.value,
        purse=purse,
        attributes=dict(hero.attributes),
        skills=dict(hero.skills),
        health=hero.health.value,
        dead=hero.health == pool.Health.DEAD,
        attribute_points=hero.attribute_points,
        skill_points=hero.skill_points,
        backstory=hero.backstory,
        portrait=portrait,
        emblem=emblem,
    )
    for gear in hero.gear:
        Item.objects.create(purse=purse, name=gear.name, grade=int(gear.grade), skills=list(gear.skills))
    scores = ", ".join(f"{name} {hero.attribute(name)}" for name in pool_book(act.seat).attributes)
    skills = [f"{name} {dice}" for name, dice in hero.skills.items()]
    arrival = f"{character} {'enters the story' if npc_shown else f'{joins(act.seat)} the company'}"
    tell(act, character, "character", f"{arrival}: {scores}.", f"{arrival}.", working=skills)
    return character


def arrival_rows(seat: Seat, loaded: LoadedPoolCharacter) -> list[tuple[str, str]]:
    who = loaded.character
    points = {"for attributes": who.attribute_points, "for skills": who.skill_points}
    gear = (f"{one.name} ({', '.join([one.grade.label.lower(), *one.skills])})" for one in loaded.hero.gear)
    return [
        ("Attributes", scores_in_words(loaded.attributes)),
        ("Skills", scores_in_words(loaded.hero.skills)),
        ("Points to spend", ", ".join(f"{count} {what}" for what, count in points.items() if count)),
        ("Health", loaded.health.label),
        ("Coins", seat.game.format_money(who.purse.gold)),
        ("Gear", ", ".join(gear) or "None"),
    ]
