"""A Tunnels & Trolls character to and from a file, with the temple's and the workshop's records."""

from dataclasses import asdict, replace

from campaign.access import Seat
from campaign.engine.context import ActionContext
from characters.creation import files
from characters.creation.actions import bring_in
from characters.gear import conjured
from characters.lines import tell
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Death, Effect, EffectKind, Item, LevelUp, Standing, XpEntry
from magic.models import CraftingJob
from religions.models import Farewell, Resurrection
from rules import tnt
from rules.character_files import MAX_ENTRIES
from rules.names import listed
from rules.tnt import past
from rules.tnt.allowances import allowed_for
from rules.tnt.past_file import MOST_EFFECTS
from rules.tnt.wares import charges_of, magic_kind


def for_file(seat: Seat, character: Character) -> tnt.Hero:
    """As a player sees it, except that a GM's copy has its nature. Files get handed to players."""
    now = load_character(seat, character)
    effects = [each for each in now.effects if not each.secret]
    carried = [each for each in effects if _travels(each)][:MOST_EFFECTS]
    jobs = list(CraftingJob.objects.filter(character=character, outcome=""))
    on_the_bench = [replace(Item(**job.takes).value, where=tnt.Where.PACK) for job in jobs if job.takes]
    farewell = character.farewells.first() if character.dead else None
    level_ups = tuple(past.LevelGains(row.level, row.gains, row.edge) for row in character.level_ups.all())
    left_behind = [each.name for each in effects if each not in carried]
    left_behind += [f"the work on {job}" for job in jobs]
    return replace(
        _without_what_stays(now, carried, on_the_bench),
        level_taken=character.level_taken,
        nature=tuple(character.tags) if seat.is_gm else (),
        portrait=files.portrait_of(character),
        past=past.Past(
            xp_log=_xp_log(character),
            level_ups=level_ups[-MAX_ENTRIES:],
            deaths=tuple(past.Death(row.level, row.cause) for row in character.deaths.all()),
            resurrections=tuple(
                past.Resurrection(row.means, row.xp, row.gold, row.debt)
                for row in character.resurrections.all()
            ),
            gone=farewell is not None,
            epitaph=farewell.epitaph if farewell else "",
            effects=tuple(_lasting(each, seat.now) for each in carried),
            left_behind=tuple(left_behind[:MAX_ENTRIES]),
        ),
    )


def _without_what_stays(
    now: LoadedCharacter, carried: list[Effect], on_the_bench: list[tnt.Item]
) -> tnt.Hero:
    """For the character in the file, what does not travel has ended."""
    owned = (item.value for item in conjured.lasting(now.items))
    items = tuple(_as_it_seems(item, now.book) for item in (*owned, *on_the_bench))
    going = replace(now.hero, items=items, effects=tuple(each.value for each in carried))
    return allowed_for(now.hero, going, now.book)


def _as_it_seems(item: tnt.Item, book: tnt.Book) -> tnt.Item:
    """Without what only its nature accounts for."""
    if not (item.truths or item.loot):
        return item
    kind = magic_kind(item, book)
    most = charges_of(item, tnt.ware_of(item, book)) - (kind == "disposable_charm")
    destination = item.destination if kind == "home_stone" else ""
    return replace(item, truths=(), spent=min(item.spent, most), destination=destination)


def _xp_log(character: Character) -> tuple[past.XpChange, ...]:
    """The latest entries. An upload sums up any earlier ones in one."""
    rows = character.xp_log.order_by("-pk").values_list("amount", "reason")[:MAX_ENTRIES]
    return tuple(past.XpChange(*row) for row in reversed(list(rows)))


def _travels(effect: Effect) -> bool:
    """Whether it is whole without its caster, its place or some other row of this campaign."""
    if effect.kind not in (EffectKind.PLAIN, EffectKind.POTION) or effect.ticks or effect.source is not None:
        return False
    return bool(effect.modifiers or effect.scale or effect.condition or not effect.part)


def _lasting(effect: Effect, now: int) -> past.LastingEffect:
    return past.LastingEffect(
        effect.name,
        effect.modifiers,
        None if effect.ends is None else max(effect.ends - now, 1),
        effect.condition,
        tuple(effect.against),
        effect.note,
        magical=effect.magical,
        harmful=effect.harmful,
        stacks=effect.kind == EffectKind.POTION,
        ends_when_hurt=effect.ends_when_hurt,
        floor=effect.value.floor if min(effect.modifiers.values(), default=0) < 0 else 0,
        scale=effect.scale,
    )


def upload(
    act: ActionContext, hero: tnt.Hero, player_id: int | None = None, npc_shown: str = ""
) -> Character:
    """Another campaign's dates mean nothing here, so the whole past is dated to the arrival."""
    character = bring_in(act, hero, "uploaded", player_id, npc_shown)
    record, dated = hero.past, {"character": character, "game_time": act.seat.now}
    if record.xp_log:
        character.xp_log.all().delete()
        earlier = hero.xp - sum(each.amount for each in record.xp_log)
        opening = [past.XpChange(earlier, "Earlier adventures")] * bool(earlier)
        XpEntry.save_new([XpEntry(**dated, **asdict(each)) for each in (*opening, *record.xp_log)])
    LevelUp.save_new([LevelUp(**dated, **asdict(each)) for each in record.level_ups])
    Death.save_new([Death(**dated, **asdict(each)) for each in record.deaths])
    for number, each in enumerate(record.resurrections, 1):
        Resurrection(**dated, number=number, **asdict(each)).save()
    for lasting in record.effects:
        _effect(character, lasting, act.now).save()
    if record.gone:
        Farewell(character=character, epitaph=record.epitaph).save()
        character.standing = Standing.RETIRED.value
    character.keep_losses(hero.lost, hero.earlier, hero.excused)
    character.portrait = files.kept_portrait(act.campaign, hero)
    character.save()
    if record.left_behind:
        text = f"What could not come with {character}: {listed(record.left_behind[:20])}."
        tell(act, character, "character", text)
    return character


def _effect(character: Character, lasting: past.LastingEffect, now: int) -> Effect:
    return Effect(
        character=character,
        name=lasting.effect,
        kind=(EffectKind.POTION if lasting.stacks else EffectKind.PLAIN).value,
        modifiers=dict(lasting.changes),
        started=now,
        ends=None if lasting.seconds is None else now + lasting.seconds,
        condition=lasting.condition,
        against=list(lasting.against),
        note=lasting.note,
        magical=lasting.magical,
        harmful=lasting.harmful,
        ends_when_hurt=lasting.ends_when_hurt,
        floor=lasting.floor,
        scale=lasting.scale,
    )
