"""The one path by which effects begin and end."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters.creation import enrolment
from characters.gear import conjured, goods
from characters.gear.gifts import place_for
from characters.harm.allowances import allowing
from characters.lines import tell
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Effect, EffectKind, Item
from rules import tnt
from rules.clock import format_span
from rules.tnt.values import UNKNOWN

MAX_EFFECTS = 100


def add_effect(
    act: ActionContext, effect: Effect, lasts: int | None = None, text: str = "", vague: str = ""
) -> Effect:
    """Start an unsaved effect. A weaker one of the same name stays, and counts once the stronger ends."""
    character = effect.character
    before = load_character(act.seat, character)
    if len(before.effects) >= MAX_EFFECTS:
        raise Refusal(f"{character} already has {MAX_EFFECTS} effects. End some first.")
    effect.started = act.now
    effect.ends = None if lasts is None else act.now + lasts
    effect.next_tick = act.now + effect.tick_every if effect.ticks else None
    effect.harmful = effect.harmful or bool(effect.ticks) or sum(effect.modifiers.values(), effect.scale) < 0
    with allowing(before, effect):
        effect.save()
    what = f"{effect} ({effect.summary})" if effect.summary else effect.name
    how_long = "until it is ended" if lasts is None else f"for {format_span(lasts)}"
    _say(act, effect, before, text or f"{character} is under {what} {how_long}.", vague)
    return effect


def end_effect(act: ActionContext, effect: Effect, text: str = "") -> None:
    """Damage and spending outlast a bonus, but the ending itself never kills."""
    character = effect.character
    before = load_character(act.seat, character)
    with allowing(before):
        effect.delete()
    vague = f"{effect} ends for {character}." if effect.part else ""
    _say(act, effect, before, text or f"{effect} ends for {character}.", vague)
    if effect.part == "store":
        _call_back(act, effect)
    elif effect.part in goods.ON_ITEMS:
        _unmark(act, effect)
    elif effect.part in conjured.PARTS:
        conjured.unmake(act, effect)
    elif effect.part == "summon":
        if effect.caster:
            leave_things(act, character, effect.caster)
        enrolment.dismiss(act, character)
        tell(act, character, "effect", f"{character} is gone.", f"{character} is gone.")


def of_kind(character: Character, kind: str) -> list[Effect]:
    return list(Effect.objects.filter(character=character, kind=kind))


def leave_things(act: ActionContext, servant: Character, heir: Character) -> None:
    """What a summoned creature carried does not go with it."""
    gold, items = servant.purse.gold, list(Item.objects.filter(purse=servant.purse_id))
    if gold:
        goods.pay(servant.purse, gold, servant)
        goods.earn(heir.purse, gold)
    for item in items:
        goods.move_item(item, item.quantity, heir.purse, place_for(act, heir, item))
    if gold or items:
        tell(act, heir, "gear", f"{heir} takes what {servant} carried.", also=[servant])


def _unmark(act: ActionContext, effect: Effect) -> None:
    holding = Effect.objects.filter(campaign=act.campaign, part__in=(*goods.ON_ITEMS, *conjured.PARTS))
    if not holding.filter(source=effect.source).exists():
        for item in Item.objects.filter(campaign=act.campaign, mark=effect.source or 0):
            item.mark = None
            item.save()


def _call_back(act: ActionContext, effect: Effect) -> None:
    owner = effect.character
    for item in Item.objects.filter(pk=effect.source or 0, purse=owner.purse_id, where=tnt.Where.STORED):
        quantity = min(item.quantity, effect.size or 1)
        back = goods.move_item(item, quantity, owner.purse, place_for(act, owner, item))
        tell(act, owner, "gear", f"{owner} has {back} back.")


def _say(act: ActionContext, effect: Effect, before: LoadedCharacter, text: str, vague: str) -> None:
    character = before.character
    if effect.secret:
        act.say("effect", text, character, to=GMS)
    else:
        tell(act, character, "effect", text, vague)
    after = load_character(act.seat, character)
    if effect.secret and effect.kind == EffectKind.POTION:
        _tell_felt(act, effect, before, after)
    tell_state(act, before, after)


def _tell_felt(act: ActionContext, potion: Effect, before: LoadedCharacter, after: LoadedCharacter) -> None:
    """What an unidentified potion does is plain to its drinker, as it begins and as it ends."""
    drinker = before.character
    for name in potion.modifiers:
        was, now = before.view.current(name), after.view.current(name)
        if was.value != now.value:
            cause = UNKNOWN if potion.pk else f"{UNKNOWN} wears off"
            tell(act, drinker, "potion", f"{drinker}'s {name} goes from {was} to {now} ({cause}).")
        elif potion.pk:
            tell(act, drinker, "potion", f"Nothing happens to {drinker}.")


def tell_state(act: ActionContext, before: LoadedCharacter, after: LoadedCharacter) -> None:
    character = before.character
    if after.view.state != before.view.state:
        news = f"{character} is {'back on their feet' if after.able else after.view.state.value}."
        tell(act, character, "effect", news, news)
