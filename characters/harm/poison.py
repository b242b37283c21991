"""Poison: swallowed, carried on a blade, and answered with an antidote."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.gear import goods
from characters.harm.actions import heal, hurt, must_be_able
from characters.harm.effects import add_effect, end_effect, of_kind
from characters.lines import public_name, tell
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Effect, EffectKind, Item
from rules import roll_dice, tnt
from rules.tnt.entries import Antidote, Dose, Poison
from rules.tnt.hazards import ANTIDOTE_WINDOW, COATING_LASTS

_READY = (tnt.Where.WIELDED, tnt.Where.WORN)


def doses(owner: LoadedCharacter, kind: type[Dose]) -> list[tuple[Item, Dose]]:
    """Those within reach, weakest first."""
    wares = ((item, owner.book.items.find(item.name)) for item, _ in owner.carried)
    found = [(item, ware) for item, ware in wares if isinstance(ware, kind)]
    return sorted(found, key=lambda pair: pair[1].dice)


def poison(act: ActionContext, character: Character, dice: int, attribute: str = "CON") -> None:
    """No save and no armour. A creature has only its MR to lose."""
    attribute = "CON" if character.is_creature else attribute
    rolled = roll_dice(dice, act.dice)
    hurt(act, character, rolled.total, attribute, f"{dice}d poison", throws=rolled.throws)
    mark = Effect(
        character=character,
        name="Poisoned",
        kind=EffectKind.POISONED.value,
        harmful=True,
        strength=dice,
        attribute=attribute,
        taken=rolled.total,
    )
    add_effect(act, mark, ANTIDOTE_WINDOW, f"An antidote can help {character} for five minutes.")


def coatable(owner: LoadedCharacter) -> list[Item]:
    """The weapons in hand and then on the belt that carry no poison. A bow stands for its next arrow."""
    coated = {effect.source for effect in owner.effects if effect.kind == EffectKind.COATING} - {None}
    ready = (item for where in _READY for item in owner.items if item.where == where)
    wares = ((item, owner.book.items.find(item.name)) for item in ready if item.mark not in coated)
    return [item for item, ware in wares if isinstance(ware, tnt.Weapon | tnt.RangedWeapon)]


def check_coating(
    act: ActionContext, character: Character, dose: Item, weapon_id: int = 0
) -> tuple[Dose, Item | None]:
    """With no weapon chosen it is the first. The GM may allow none at all, as for a creature's claws."""
    must_be_able(act, character)
    now = load_character(act.seat, character)
    ware = dict(doses(now, Poison)).get(dose)
    if ware is None:
        raise Refusal(f"{character} has no such poison at hand.", "dose")
    weapon = next((item for item in coatable(now) if weapon_id in (0, item.pk)), None)
    if weapon is None:
        if of_kind(character, EffectKind.COATING):
            raise Refusal(f"{character}'s weapon is already coated.")
        act.forbid(
            "no_weapon",
            f"{character} has no {'such ' * bool(weapon_id)}weapon at hand to coat.",
            of=character,
        )
    return ware, weapon


def coat_weapon(
    act: ActionContext, character: Character, dose: Item, attribute: str = "CON", weapon_id: int = 0
) -> None:
    ware, weapon = check_coating(act, character, dose, weapon_id)
    dice = _real_dice(act, goods.take_item(dose, 1), Poison)
    coating = Effect(
        character=character,
        name=f"Coated {str(weapon or 'weapon')[:60]} ({ware.dice}d {attribute})",
        kind=EffectKind.COATING.value,
        strength=dice,
        attribute=attribute,
    )
    if weapon:
        coating.part, coating.source = "coating", goods.marked(weapon).mark
    text = f"{character} coats {weapon or 'a weapon'} with {ware.name}, against {attribute}."
    add_effect(act, coating, COATING_LASTS, text)


def spend_coating(act: ActionContext, coating: Effect, foe: Character | None) -> None:
    """After a round in which its weapon was used: it goes into `foe` on a win, or else is wiped off."""
    fate = f"goes into {public_name(foe)}" if foe else "is wiped off"
    end_effect(act, coating, f"The poison on {coating.character}'s weapon {fate}.")
    if foe:
        poison(act, foe, coating.strength, coating.attribute)


def give_antidote(act: ActionContext, giver: Character, patient: Character) -> None:
    mark, dose = choose_antidote(act, giver, patient)
    dice = _real_dice(act, goods.take_item(dose, 1), Antidote)
    tell(act, giver, "heal", f"{giver} gives {public_name(patient)} an antidote.", also=[patient])
    if dice >= mark.strength:
        _counter(act, mark)
    else:
        tell(act, patient, "heal", f"Nothing happens to {patient}.")


def choose_antidote(act: ActionContext, giver: Character, patient: Character) -> tuple[Effect, Item]:
    """The worst poison that the giver has a dose for, and the weakest dose that will do."""
    must_be_able(act, giver)
    marks = sorted(_poisons_in(patient), key=lambda mark: -mark.taken)
    stock = doses(load_character(act.seat, giver), Antidote)
    for mark in marks:
        for item, ware in stock:
            if ware.dice >= mark.strength:
                return mark, item
    raise Refusal(f"{giver} has no antidote at hand that is strong enough.", "helper")


def neutralise(act: ActionContext, patient: Character) -> None:
    """An antidote to every fresh poison, from the GM or a miracle, with no dose spent."""
    for mark in _poisons_in(patient):
        _counter(act, mark)


def _real_dice(act: ActionContext, dose: Item, kind: type[Dose]) -> int:
    """A false dose works as what it is."""
    ware = tnt.ware_of(dose.value.real, act.book)
    # What was learnt cannot be unlearnt, so it is beyond a player's undo as dice are.
    act.event.rolled = act.event.rolled or bool(dose.truth)
    return ware.dice if isinstance(ware, kind) else 0


def _poisons_in(patient: Character) -> list[Effect]:
    marks = of_kind(patient, EffectKind.POISONED)
    if not marks:
        raise Refusal(f"{patient} was not poisoned in the last five minutes.")
    return marks


def _counter(act: ActionContext, mark: Effect) -> None:
    heal(act, mark.character, mark.taken // 2, mark.attribute, "antidote")
    end_effect(act, mark, f"The poison in {mark.character} is spent.")
