"""Drinking a potion, which acts as what it really is."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters import access
from characters.gear import goods
from characters.gear.actions import must_reach_item
from characters.gear.charges import next_sunrise
from characters.gear.magic_items import drinkable
from characters.gear.reach import must_handle
from characters.harm.actions import heal, must_be_able
from characters.harm.effects import add_effect
from characters.lines import public_name, readers, tell
from characters.loaded import load_character
from characters.models import Character, Effect, EffectKind, Item
from rules import tnt
from rules.dice.rolls import GivenDice, Rolled, roll_dice
from rules.tnt.powers.sizes import LOWEST_CURSED
from rules.tnt.values import UNKNOWN
from rules.tnt.wares import magic_kind


def drink(act: ActionContext, character: Character, item: Item, drinker: Character | None = None) -> None:
    """`character` drinks one of their own potions, or gives it to `drinker`."""
    drinker = character if drinker is None or drinker == character else drinker
    check_drink(act, character, item, drinker)
    dose = goods.take_item(item, 1)
    potion = dose.value.real
    deed = f"drinks {dose}" if drinker is character else f"gives {dose} to {public_name(drinker)} to drink"
    tell(act, character, "potion", f"{character} {deed}.", f"{character} uses a potion.", also=[drinker])
    # What was learnt cannot be unlearnt, so it is beyond a player's undo as dice are.
    act.event.rolled = act.event.rolled or bool(dose.truth)
    # Typed dice are counted by what it seemed, or a refusal would give its strength away.
    faces = [act.dice.roll(6) for _ in range(dose.power)]
    kind = magic_kind(potion, act.book)
    effect = Effect(character=drinker, name=potion.item, kind=EffectKind.POTION.value)
    if dose.truth:
        effect.secret, effect.note = True, revelation(str(dose), potion.label)
    if kind.endswith("_potion") and _works_on(drinker, potion, kind):
        faces += [act.server_dice.roll(6) for _ in range(potion.power - len(faces))]
        _work(act, effect, potion, kind, roll_dice(potion.power, GivenDice(tuple(faces))))
    else:
        tell(act, drinker, "potion", f"Nothing happens to {drinker}.")
    if effect.modifiers or effect.secret:
        _last_until_sunrise(act, effect)


def revelation(seeming: str, real: str) -> str:
    """What an unidentified potion leaves as its effect's note, until it is revealed."""
    return f"{seeming} is {'indeed' if real == seeming else 'really'} {real}."[:200]


def check_drink(act: ActionContext, character: Character, item: Item, drinker: Character) -> None:
    """By what it seems, and never by what it is."""
    access.must_control(act.seat, character)
    if item.purse_id != character.purse_id or not drinkable(item.value, tnt.ware_of(item.value, act.book)):
        raise Refusal(f"{character} has no such potion.")
    must_be_able(act, character)
    must_handle(act, character)
    must_reach_item(act, character, item)
    if item.where == tnt.Where.STORED:
        act.forbid("stored", f"{item} is stored, and not at hand.")
    if drinker.dead:
        raise Refusal(f"{drinker} is dead, and past any potion.", "drinker")
    kind = magic_kind(item.value, act.book)
    if kind and not _works_on(drinker, item.value, kind):
        raise Refusal(f"{drinker} has a Monster Rating, which only a CON restorative helps.", "drinker")
    mends = item.value.attribute
    if act.campaign.narrated and kind == "restorative_potion" and drinker.lost.get(mends, 0) <= 0:
        raise Refusal(f"{drinker} has lost no {mends}, so the potion is kept for later.")
    if access.controls(act.seat, drinker):
        return
    if load_character(act.seat, drinker).able:
        raise Refusal(f"{drinker} can decide what to drink. Give them the potion instead.", "drinker")
    if kind in ("", "cursed_potion"):
        raise Refusal(f"Only {drinker}'s player or a GM can have them drink that.", "drinker")


def _works_on(drinker: Character, potion: tnt.Item, kind: str) -> bool:
    return not drinker.is_creature or (kind, potion.attribute) == ("restorative_potion", "CON")


def _work(act: ActionContext, effect: Effect, potion: tnt.Item, kind: str, rolled: Rolled) -> None:
    """The dice of an unidentified one are for GMs, since their number is its power."""
    drinker, cursed = effect.character, kind == "cursed_potion"
    if kind == "restorative_potion" and not effect.secret:
        heal(act, drinker, rolled.total, potion.attribute, f"rolled {rolled.total}", rolled.throws)
        return
    floor = f" A cursed potion takes nothing below {LOWEST_CURSED}." if cursed else ""
    audience = GMS if effect.secret else readers(drinker)
    text = f"{potion.label} rolls {rolled.total}.{floor}"
    act.say("potion", text, to=audience, throws=rolled.throws, total=rolled.total)
    if kind != "restorative_potion":
        effect.modifiers = {potion.attribute: -rolled.total if cursed else rolled.total}
    elif drinker.lost.get(potion.attribute, 0) > 0:
        heal(act, drinker, rolled.total, potion.attribute, UNKNOWN)
    else:
        tell(act, drinker, "potion", f"Nothing happens to {drinker}.")


def _last_until_sunrise(act: ActionContext, effect: Effect) -> None:
    """One that is unidentified stays even if it changes nothing, so that a GM can still reveal it."""
    drinker = effect.character
    news = f"{drinker} has {effect.summary} until sunrise." if effect.modifiers else effect.note
    add_effect(act, effect, next_sunrise(act.now) - act.now, news)
