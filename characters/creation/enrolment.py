"""Bringing a character or a creature into the campaign. The caller says how it came to be there."""

from dataclasses import asdict

from campaign.access import Seat
from campaign.engine.context import ActionContext
from characters.faces.kinds import picture_for
from characters.lines import scores_in_words
from characters.loaded import LoadedCharacter
from characters.models import Character, Item, PendingRoll, Purse, SaveKind, Shown, XpEntry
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
    portrait, emblem = picture_for(act, creature.name)
    return Character.objects.create(
        name=creature.name,
        portrait=portrait,
        emblem=emblem,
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


def arrival_rows(seat: Seat, loaded: LoadedCharacter) -> list[tuple[str, str]]:
    who, money, level = loaded.character, seat.game.format_money, tnt.level_for_xp(loaded.character.xp)
    calling = [f"{who.race} {who.character_class}", who.homeland, who.god, who.order, "dead" * who.dead]
    owed = f", {who.levels_waiting} still to take" if who.levels_waiting else ""
    taken = f", with the gains of level {who.level_taken}" * (who.level_taken > level)
    effects = (f"{it} ({it.summary})" if it.summary else it.name for it in loaded.effects if not it.secret)
    gear = (
        it.value.counted + f" (worth {money(it.worth or 0)} each)" * bool(it.worth) for it in loaded.items
    )
    return [
        ("Who", ", ".join(filter(None, calling))),
        ("Level", f"{level} ({who.xp:,} XP){owed}{taken}"),
        ("Scores", scores_in_words({name: who.attributes[name] for name in tnt.ATTRIBUTES})),
        ("Lost", scores_in_words({name: by for name, by in sorted(who.lost.items()) if by > 0})),
        ("Spare", scores_in_words({name: -by for name, by in sorted(who.lost.items()) if by < 0})),
        ("Edges", ", ".join(pick.label for pick in loaded.hero.edges)),
        ("Effects", ", ".join(effects)),
        ("Gold", money(who.purse.gold)),
        ("Gear", ", ".join(gear) or "None"),
    ]
