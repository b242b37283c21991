"""Bringing a character or a creature into the campaign. The caller says how it came to be there."""

from dataclasses import asdict

from campaign.engine.perform import ActionContext
from characters.models import Character, Item, PendingRoll, Purse, Shown, XpEntry
from characters.models.saves import SaveKind
from rules import tnt


def enrol(
    act: ActionContext,
    hero: tnt.Hero,
    player_id: int | None = None,
    npc: bool = False,
    shown: str = Shown.FULL.value,
) -> Character:
    purse = Purse.objects.create(gold=hero.gold)
    for item in hero.items:
        Item.of(item, purse).save()
    character = Character.objects.create(
        name=hero.name,
        player_id=player_id,
        npc=npc,
        shown=shown,
        purse=purse,
        race=hero.race,
        character_class=hero.character_class,
        god=hero.god,
        order=hero.order,
        homeland=hero.homeland,
        motivation=hero.motivation,
        backstory=hero.backstory,
        attributes=dict(hero.attributes),
        lost=dict(hero.lost),
        xp=hero.xp,
        level_taken=hero.level_taken or tnt.level_for_xp(hero.xp),
        tags=list(hero.nature) if act.seat.is_gm else [],
        edges=[asdict(pick) for pick in hero.edges],
        pack_dropped=hero.pack_dropped,
        dead=hero.dead,
    )
    if hero.xp:
        XpEntry(
            character=character, amount=hero.xp, reason="Earlier adventures", game_time=act.seat.now
        ).save()
    return character


def spawn(act: ActionContext, creature: tnt.Creature, shown: str = Shown.NAMED.value) -> Character:
    return Character.objects.create(
        name=creature.name,
        npc=True,
        shown=shown,
        purse=Purse.objects.create(),
        mr=creature.mr,
        con_mr=creature.con_mr,
        armour=creature.armour,
        tags=sorted(creature.tags),
        abilities=list(creature.abilities),
        missile_range=creature.missile_range,
        powers=list(creature.powers),
        lost={"CON": creature.damage} if creature.damage else {},
    )


def dismiss(act: ActionContext, *creatures: Character) -> None:
    """Take creatures out of every list, and call off the saves that cannot be settled without them."""
    for creature in creatures:
        creature.dismissed = True
        creature.save()
    waiting = PendingRoll.objects.filter(campaign=act.campaign)
    shared = waiting.filter(character__in=creatures).exclude(kind=SaveKind.SINGLE).values("ask")
    (waiting.filter(character__in=creatures) | waiting.filter(ask__in=shared)).delete()
