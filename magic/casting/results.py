"""What a cast would do to each of its targets, worked out by the code that then does it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import Recorder
from campaign.models import Event
from characters import access
from characters.harm.actions import unit
from characters.harm.hazards import protection
from characters.loaded import LoadedCharacter, load_character, load_characters
from characters.models import Character, Effect, EffectKind
from magic.outcomes import Cast, things
from magic.outcomes.apply import LASTS, blank_effect, share_of
from magic.outcomes.cast import Landing, reached, size_of
from magic.outcomes.checks import dispellable
from rules import tnt
from rules.names import listed, nearest_name
from rules.tnt.allowances import allowed_for
from rules.tnt.powers import Part
from rules.tnt.powers.schema import Kind
from rules.tnt.resurrection import miracle_price

_SHAPES: tuple[Kind, ...] = ("raise", "lower", "rearrange", "resize")
# These only fill in the effect that they are given, so they can be tried.
_ON_THE_SHEET: tuple[Kind, ...] = (*_SHAPES, "combat", "armour", "condition")
# Those that `idle` can find fault with.
CAN_BE_IDLE: tuple[Kind, ...] = (*_ON_THE_SHEET, "damage", "heal", "cure", "dispel", "create", "seal")


def onlooker(seat: Seat) -> ActionContext:
    """For code that takes an `act` and only reads. Nothing of it is kept."""
    return ActionContext(seat, Event(number=0), Recorder(seat.campaign.pk))


def results(seat: Seat, cast: Cast, targets: Sequence[Character], spent: int) -> Iterator[str]:
    """Of those whose numbers this person may read, if nobody resists and the caster has `spent` that ESS."""
    yield from _things(seat, cast)
    among = reached(cast, targets)
    for now in load_characters(seat, [each for each in among if access.reads(seat, each)]):
        who = now.character
        if who == cast.caster:
            now = replace(now, being=tnt.hurt(now.being, spent, "ESS"))  # type: ignore[type-var]
        if cast.power.part("resurrect"):
            price = miracle_price(len(who.resurrections.all()) + 1).xp
            yield f"{who} returns whole, and loses {min(price, who.xp):,} XP."
        if cast.power.part("disease") and who.is_creature:
            yield f"{who} has a Monster Rating, so the disease wastes that."
        if cast.power.part("damage", "heal", *_ON_THE_SHEET):
            later = after(seat, cast, now, among)
            state = later.view.state
            fate = f" {who} is then {state.value}." if state != now.view.state else ""
            if changed := _changes(now, later):
                yield f"{who}: {', '.join(changed)}.{fate}"
            elif cast.power.part("damage", "heal", *_SHAPES):
                yield f"{who}: no change."


def after(seat: Seat, cast: Cast, target: LoadedCharacter, among: Sequence[Character]) -> LoadedCharacter:
    who = target.character
    for part in cast.power.parts:
        size = share_of(cast, part, who, among)
        if part.kind == "damage":
            hurt = max(size - _stopped(seat, cast, part, target), 0)
            target = replace(target, being=tnt.hurt(target.being, hurt))  # type: ignore[type-var]
        elif part.kind == "heal":
            target = replace(target, being=tnt.heal(target.being, size))  # type: ignore[type-var]
    begun = _effect(seat, cast, who).value
    being = replace(target.being, effects=(*target.being.effects, begun))
    return replace(target, being=allowed_for(target.being, being, seat.book, begun))  # type: ignore[type-var]


def idle(seat: Seat, cast: Cast, targets: Sequence[Character], blasts: bool) -> str:
    """Why the cast can do nothing, if so much is plain from what this person may see.

    One that `blasts` joins its side's total, so it counts whatever the targets' armour.
    """
    among = reached(cast, targets)
    if blasts or not among or not all(access.reads(seat, each) for each in among):
        return ""
    loaded = load_characters(seat, among)
    why = [_idle(seat, cast, part, now, among) for now in loaded for part in cast.power.parts]
    return f"{cast.power.name} can do nothing as things stand: {listed(dict.fromkeys(why))}." * all(why)


def _effect(seat: Seat, cast: Cast, who: Character) -> Effect:
    effect = blank_effect(cast, who)
    for part in cast.power.parts:
        if part.kind in _ON_THE_SHEET:
            LASTS[part.kind](Landing(onlooker(seat), cast, part, who, size_of(cast, part), effect))
            effect.part = effect.part or part.kind
    return effect


def _stopped(seat: Seat, cast: Cast, part: Part, target: LoadedCharacter) -> int:
    if part.pierces:
        return 0
    return protection(target.facing(load_character(seat, cast.caster).tags), "all").value


def _changes(now: LoadedCharacter, later: LoadedCharacter) -> list[str]:
    # All of a creature's scores follow its MR, so only those that are aimed at are news.
    begun = later.being.effects[-1]
    aimed = {"CON", *(each.target for each in begun.modifiers), *(("STR", "DEX") if begun.scale else ())}
    names = [name for name in tnt.ATTRIBUTES if name in aimed or not now.character.is_creature]
    old, new = _numbers(now, names), _numbers(later, names)
    return [f"{name} {old[name]} → {value}" for name, value in new.items() if value != old[name]]


def _numbers(now: LoadedCharacter, names: Sequence[str]) -> dict[str, str]:
    scores = {unit(now.character, name): str(now.view.current(name).value) for name in names}
    return scores | {"combat roll": str(now.view.melee), "armour": str(now.view.armour.value)}


def _things(seat: Seat, cast: Cast) -> Iterator[str]:
    made = None
    if (part := cast.power.part("create")) and (made := things.to_create(seat.book, cast, part)):
        yield f"Makes {made.counted}, which cannot be sold."
    if cast.power.part("transmute") and cast.choices.get("item"):
        _, old, made = things.to_transmute(cast, load_character(seat, cast.caster))
        yield f"Turns {old.counted} into {made.counted}, which cannot be sold."
    if made and made.loot:
        nearest = nearest_name(made.item, seat.book.items.names)
        hint = f" The nearest on the list is {nearest}." if nearest else ""
        yield f"That is not on the price list, so it is a plain object with no rules of its own.{hint}"
    if cast.power.part("store"):
        yield f"Stores {things.to_take(cast, load_character(seat, cast.caster))[1].counted}."


def _idle(seat: Seat, cast: Cast, part: Part, now: LoadedCharacter, among: Sequence[Character]) -> str:
    who, size = now.character, share_of(cast, part, now.character, among)
    seen = [each for each in now.effects if seat.is_gm or not each.secret]
    match part.kind:
        case "heal" if who.lost.get("CON", 0) <= 0:
            return f"{who} is unhurt"
        case "cure" if not any(each.ticks or each.kind == EffectKind.POISONED for each in seen):
            return f"{who} shows no sign of poison or disease"
        case "damage" if size <= _stopped(seat, cast, part, now) and not any(e.ends_when_hurt for e in seen):
            return f"{who}'s armour stops it all"
        case "create" if not cast.choices.get("words"):
            return "nothing is named for it to make"
        case "dispel":
            magic = dispellable(seat).filter(pk=cast.choices.get("effect", 0), caster_int__gt=size).first()
            known = magic and (seat.is_gm or (magic.caster and access.reads(seat, magic.caster)))
            return f"a keener mind cast {magic}" if known else ""
        case "lower" if not _changes(now, after(seat, cast, now, among)) and not _under(cast, seen):
            return f"those scores of {who}'s can go no lower"
        case kind if kind in (*_ON_THE_SHEET, "seal") and _outdone(seat, cast, part, now, seen):
            return f"{who} is already under one as strong, which lasts as long"
    return ""


def _under(cast: Cast, effects: Sequence[Effect]) -> list[Effect]:
    return [each for each in effects if each.name == cast.power.name]


def _outdone(seat: Seat, cast: Cast, part: Part, now: LoadedCharacter, seen: Sequence[Effect]) -> bool:
    lasts, size = cast.duration, size_of(cast, part)
    for other in _under(cast, seen):
        if other.ends is not None and (lasts is None or other.ends < seat.now + lasts):
            continue
        if part.kind in _SHAPES:
            return not _changes(now, after(seat, cast, now, [now.character]))
        if part.kind == "condition":
            if (other.caster_id, other.note) == (cast.caster.pk, cast.choices.get("words", "")):
                return True
        elif size <= (other.size if part.kind == "seal" else other.modifiers.get(part.kind, 0)):
            return True
    return False
