"""What is refused before any ESS is spent."""

from collections.abc import Callable, Sequence

from django.db.models import Q, QuerySet

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters import access
from characters.loaded import LoadedCharacter, load_characters
from characters.models import Character, Effect, EffectKind, Item, Shown
from magic.outcomes import bodies, things
from magic.outcomes.cast import Cast, reached, size_of, without
from magic.outcomes.narrated import check_without_gm
from rules import tnt
from rules.explain import Line
from rules.tnt.powers import Part
from rules.tnt.powers.conditions import tags_in_words
from rules.tnt.resurrection import miracle_price

TARGETS = "targets"
# In place of an effect's id: magic that the caster's player has not been shown.
UNLISTED = -1


def check(act: ActionContext, cast: Cast, targets: Sequence[Character]) -> None:
    if act.campaign.narrated:
        check_without_gm(act, cast, targets, cast.choices.get("effect") == UNLISTED)
    _count(cast, targets)
    found = load_characters(act.seat, targets)
    for target in found:
        _suits(act, cast, target)
    _check_parts(act, cast, found)


def check_choices(act: ActionContext, cast: Cast, targets: Sequence[Character]) -> None:
    """For a preview, which is free and so must not tell what nature a target has."""
    if reached(cast, targets):
        _count(cast, targets)
        _check_parts(act, cast, load_characters(act.seat, targets))


def _check_parts(act: ActionContext, cast: Cast, targets: list[LoadedCharacter]) -> None:
    for part in cast.power.parts:
        if part.kind in _CHECKS:
            _CHECKS[part.kind](act, cast, part, targets)


def surcharge(cast: Cast, targets: Sequence[Character]) -> list[Line]:
    """The strongest Rites on each body."""
    lines = []
    for body in targets:
        if seals := list(Effect.objects.filter(character=body, part="seal")):
            seal = max(seals, key=lambda each: each.size)
            lines.append(Line(f"{seal} on {body}", seal.size))
    return lines


def dispellable(seat: Seat) -> QuerySet[Effect]:
    """The magic that this person knows of."""
    magic = Effect.objects.filter(character__in=access.known(seat), magical=True).select_related("character")
    seen = Q(character__shown=Shown.FULL) | Q(caster__shown=Shown.FULL)
    return magic if seat.is_gm else magic.filter(seen, secret=False)


def enchants(book: tnt.Book, item: Item) -> str:
    """What an enchantment on this item adds to, if it can take one."""
    ware = book.items.find(item.name)
    if isinstance(ware, tnt.Weapon | tnt.RangedWeapon):
        return tnt.COMBAT
    return tnt.ARMOUR if isinstance(ware, tnt.Armour) else ""


def chosen_item(cast: Cast, owner: LoadedCharacter) -> Item | None:
    return next((item for item in owner.items if item.pk == cast.choices.get("item")), None)


def _count(cast: Cast, targets: Sequence[Character]) -> None:
    power = cast.power
    limits = {"none": 0, "optional": 1, "one": 1, "might": cast.might * cast.strength}
    most = limits.get(power.targets, len(targets))
    if not reached(cast, targets):
        raise Refusal(f"Choose a target for {power.name}.", TARGETS)
    if len(targets) > most:
        allowed = {0: "no target", 1: "one target"}.get(most, f"at most {most} targets")
        raise Refusal(f"{power.name} takes {allowed}.", TARGETS)


def _suits(act: ActionContext, cast: Cast, target: LoadedCharacter) -> None:
    power, who = cast.power, target.character
    dead = target.view.state == tnt.State.DEAD
    if dead and not power.on_dead:
        raise Refusal(f"{who} is dead, and beyond {power.name}.", TARGETS)
    if power.on_dead and not dead:
        raise Refusal(f"{power.name} is for the dead, and {who} is not dead.", TARGETS)
    if power.only and not target.tags & set(power.only):
        why = f"{power.name} works only on {tags_in_words(power.only)}, and so not on {who}."
        act.forbid("wrong_target", why, TARGETS, of=who)


def _allocation(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    points, size = cast.choices.get("points", {}), size_of(cast, part)
    if min(points.values(), default=0) < 0 or sum(points.values()) != size:
        raise Refusal(f"Share out exactly {size} points. These come to {sum(points.values())}.", "STR")


def _rearrangement(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    points, size = cast.choices.get("points", {}), size_of(cast, part)
    moved = sum(by for by in points.values() if by > 0)
    if spare := sum(points.values()):
        raise Refusal(f"Take as many points as you add. These add {moved} and take {moved - spare}.", "STR")
    if not 0 < moved <= size:
        raise Refusal(f"Move from 1 to {size} points. These move {moved}.", "STR")
    for target in targets:
        view = without(target, part.kind).view
        for name, by in points.items():
            if by < 0 and access.reads(act.seat, target.character) and view.current(name).value + by < 1:
                raise Refusal(f"That would leave {target.character} with no {name}.", name)


def _enchantment(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    for target in targets:
        item = chosen_item(cast, target)
        if item is None or not enchants(act.book, item):
            raise Refusal(f"Choose a weapon or a suit of armour of {target.character}'s.", "item")


def _dispelling(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    if cast.choices.get("effect") == UNLISTED:
        return
    effect = dispellable(act.seat).filter(pk=cast.choices.get("effect", 0)).first()
    if effect is None:
        raise Refusal("Choose the magic to dispel.", "effect")
    bearers = [cast.caster, *(target.character for target in targets)]
    if effect.kind != EffectKind.PLACE and effect.character not in bearers:
        raise Refusal(f"{effect} is on {effect.character}, so choose them as the target.", TARGETS)


def _raising(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    for target in targets:
        who = target.character
        if who.is_creature:
            raise Refusal(f"{who} has a Monster Rating, and no XP to return with.", TARGETS)
        if who.farewells.all():
            raise Refusal(f"{who} is dead and gone.", TARGETS)
        price = miracle_price(len(who.resurrections.all()) + 1).xp
        if who.xp < price:
            why = f"{who} lacks the {price:,} XP that this return costs."
            act.forbid("too_little_xp", why, TARGETS, of=who)


def _summoning(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    if not cast.power.on_dead:
        return
    for body in targets:
        if bodies.walks(act, body.character):
            raise Refusal(f"{body.character}'s body already walks.", TARGETS)
    if len({bodies.body_of(body.character) for body in targets}) < len(targets):
        raise Refusal("Two of those are one body. Choose one of them.", TARGETS)


def _offering(act: ActionContext, cast: Cast, part: Part, targets: list[LoadedCharacter]) -> None:
    if cast.caster.is_creature:
        raise Refusal(f"{cast.caster} has a Monster Rating, and no ESS to add to.")
    if any(target.character == cast.caster for target in targets):
        raise Refusal("The victim must be someone else.", TARGETS)


_CHECKS: dict[str, Callable[[ActionContext, Cast, Part, list[LoadedCharacter]], None]] = {
    "raise": _allocation,
    "lower": _allocation,
    "rearrange": _rearrangement,
    "enchant": _enchantment,
    "store": things.check_storing,
    "create": things.check_creating,
    "transmute": things.check_transmuting,
    "dispel": _dispelling,
    "resurrect": _raising,
    "summon": _summoning,
    "sacrifice": _offering,
}
