"""The kinds of part that make, change or put away an item."""

from dataclasses import replace

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal, beside
from characters.gear import goods
from characters.gear.gifts import stowing_place
from characters.harm.effects import add_effect, tell_state
from characters.lines import public_name, tell
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, EffectKind, Item
from magic.outcomes.cast import Cast, Landing, size_of
from magic.outcomes.places import stand
from rules import tnt
from rules.clock import format_time
from rules.tnt import sets
from rules.tnt.equip import changes
from rules.tnt.powers import Part, objects


def to_create(book: tnt.Book, cast: Cast, part: Part) -> tnt.Item | None:
    """None if the caster has named nothing."""
    words = cast.choices.get("words")
    with beside("words"):
        return objects.created(words, size_of(cast, part), book) if words else None


def to_take(cast: Cast, caster: LoadedCharacter) -> tuple[Item, tnt.Item]:
    """The chosen stack, and as much of it as the power is for: all, unless the caster gave a count."""
    row = next((row for row, _ in caster.carried if row.pk == cast.choices.get("item")), None)
    if row is None:
        raise Refusal(f"Choose something that {cast.caster} is carrying.", "item")
    count = cast.choices.get("count") or row.quantity
    if count > row.quantity and sets.is_set(row.value):
        raise Refusal(f"{cast.caster} has {sets.in_words(row.value)}. Count whole sets here.", "count")
    if count > row.quantity:
        raise Refusal(f"{cast.caster} has only {row.quantity:,} of {row} there.", "count")
    return row, replace(row.value, quantity=count)


def to_transmute(cast: Cast, caster: LoadedCharacter) -> tuple[Item, tnt.Item, tnt.Item]:
    """The stack, what is taken from it, and what that becomes."""
    row, old = to_take(cast, caster)
    if row.mark is not None:
        raise Refusal(f"{row} is already under some power.", "item")
    if not cast.choices.get("words"):
        raise Refusal(f"Say what {row} becomes.", "words")
    with beside("words"):
        return row, old, objects.transmuted(old, cast.choices["words"], caster.book)


def check_creating(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    if to_create(act.book, cast, part):
        for owner in targets or [load_character(act.seat, cast.caster)]:
            _must_have_room(owner)


def check_transmuting(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    if cast.choices.get("item"):
        to_transmute(cast, caster := load_character(act.seat, cast.caster))
        _must_have_room(caster)


def check_storing(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    _, taken = to_take(cast, load_character(act.seat, cast.caster))
    ware = tnt.ware_of(taken, act.book)
    weight, most = tnt.item_weight(taken, ware) if ware else 0, size_of(cast, part)
    if weight > most:
        fewer = " Store fewer." * (taken.quantity > 1)
        why = f"{taken.counted} weighs {weight:,}, and the pocket holds {most:,}.{fewer}"
        act.forbid("too_heavy", why, "item")


def create(at: Landing) -> None:
    owner, caster = at.target, at.cast.caster
    try:
        made = to_create(at.act.book, at.cast, at.part)
    except Refusal as refusal:
        # It was paid for before a save that waited, and the caster or the prices have changed since.
        tell(at.act, caster, "effect", f"{at.cast.power.name} makes nothing. {refusal}")
        return
    if made is None:
        stand(at)
        return
    lasts = at.cast.duration
    until = "when the magic ends" if lasts is None else f"on {format_time(at.act.now + lasts)}"
    _hold(at, _give(at, owner, replace(made, note=f"Made by magic. It vanishes {until}.")), made.counted)
    text = f"{caster} creates {made.counted}, which vanishes {until}."
    add_effect(at.act, at.effect, lasts, text)
    if owner != caster:
        tell(at.act, owner, "gear", f"{owner} gets {made.counted} from {public_name(caster)}.")


def transmute(at: Landing) -> None:
    if not at.cast.choices.get("item"):
        stand(at)
        return
    row, old, new = to_transmute(at.cast, at.loaded)
    taken = goods.take_item(row, old.quantity)
    at.effect.was = Item.columns_of(old) | {"quantity": old.quantity, "truth": taken.truth}
    at.effect.size = new.quantity
    changed = _give(at, at.target, replace(new, note=f"Made by magic from {old.counted}."))
    _hold(at, changed, f"{old.counted} into {new.counted}")
    text = f"{at.target} turns {old.counted} into {new.counted}."
    add_effect(at.act, at.effect, at.cast.duration, text)


def store(at: Landing) -> bool:
    before = at.loaded
    try:
        row, taken = to_take(at.cast, before)
    except Refusal:
        return item_gone(at)
    stored = goods.take_item(row, taken.quantity)
    stored.where = tnt.Where.STORED.value
    # Its own row, so that the effect can find it again.
    stored.save()
    at.effect.source, at.effect.size, at.effect.detail = stored.pk, taken.quantity, f"holds {taken.counted}"
    _tell_changes(at.act, before, taken)
    return True


def item_gone(at: Landing) -> bool:
    tell(at.act, at.target, "effect", f"{at.cast.power.name} fails: {at.target} no longer has the item.")
    return False


def _tell_changes(act: ActionContext, before: LoadedCharacter, gone: tnt.Item) -> None:
    owner = before.character
    after = load_character(act.seat, owner)
    if not owner.is_creature and (changed := ", ".join(map(str, changes(before.sheet, after.sheet)))):
        tell(act, owner, "gear", f"{owner} is without {gone.counted}: {changed}.")
    tell_state(act, before, after)


def _give(at: Landing, owner: Character, item: tnt.Item) -> Item:
    where = stowing_place(owner, tnt.ware_of(item, at.act.book))
    row = Item.of(replace(item, where=where), owner.purse)
    row.save()
    row.mark = row.pk
    row.save()
    return row


def _hold(at: Landing, item: Item, detail: str) -> None:
    """The effect stays with the caster, alive or dead, wherever the item goes."""
    effect = at.effect
    effect.character, effect.kind, effect.harmful = at.cast.caster, EffectKind.PLACE.value, False
    effect.part, effect.source, effect.detail, effect.note = at.part.kind, item.mark, detail[:200], ""


def _must_have_room(owner: LoadedCharacter) -> None:
    if len(owner.items) >= goods.MAX_ITEMS:
        raise Refusal(f"Nobody can own more than {goods.MAX_ITEMS} different things.")
