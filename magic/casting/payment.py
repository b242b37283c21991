"""Paying for a power, apart from what it does: a fight pays at the round's end, and may lose the spell."""

from dataclasses import dataclass

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.gear import charges, goods
from characters.harm.actions import hurt, must_be_able
from characters.harm.effects import add_effect
from characters.lines import tell
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Effect, EffectKind, Item
from rules import tnt
from rules.tnt import Power, State
from rules.tnt.gear import ring_ess, sort_gear
from rules.tnt.powers.conditions import STUNNED
from rules.tnt.wares import magic_kind

LAST_SAFE_ESS = 3


@dataclass(frozen=True)
class EssPayment:
    """How someone is ready to pay: at most `rings` from rings, and with `daring` even if it fells them."""

    rings: int = 0
    daring: bool = False


def must_be_able_to_cast(act: ActionContext, character: Character) -> None:
    must_be_able(act, character)
    if STUNNED in load_character(act.seat, character).conditions:
        act.forbid("stunned", f"{character} is stunned, and cannot cast.", of=character)


def own_share(points: int, payment: EssPayment) -> int:
    return max(points - payment.rings, 0)


def check_payment(
    act: ActionContext, character: Character, power: Power, points: int, payment: EssPayment
) -> None:
    payer, own = load_character(act.seat, character), own_share(points, payment)
    if payment.rings and power.pays_from_score:
        raise Refusal(f"{power.name} lowers the ESS score itself, so rings cannot pay for it.", "rings")
    if points - own > stored_ess(payer):
        raise Refusal(f"{character}'s rings hold only {stored_ess(payer)} ESS.", "rings")
    left = payer.spendable_ess - own
    harmless = act.book.house.spent_ess_is_harmless
    if not own:
        return
    if left < 0 or (left == 0 and not harmless):
        fatal = "" if left else ", and the last point would be death"
        why = f"Too little ESS: {character} has {left + own} to spend and needs {own}{fatal}."
        act.forbid("too_little_ess", why, of=character)
    elif power.pays_from_score and not character.is_creature and own >= character.attributes["ESS"]:
        act.forbid("whole_score", f"{power.name} would take all of {character}'s ESS score.", of=character)
    elif (now := payer.view.current("ESS").value - own) < LAST_SAFE_ESS and not (harmless or payment.daring):
        why = f"That leaves {character} with {now} ESS, and incapacitated. Tick the box to pay all the same."
        alone = " With no GM, the adventure ends in death if nobody is left who can act."
        raise Refusal(why + alone * act.campaign.narrated, "daring")


def pay(act: ActionContext, character: Character, power: Power, points: int, payment: EssPayment) -> None:
    """Spend what `check_payment` has allowed."""
    own = own_share(points, payment)
    if drawn := points - own:
        draw_ess(act, character, drawn)
        tell(act, character, "cast", f"{character} draws {drawn} ESS from rings.")
    if not own:
        return
    if not power.pays_from_score:
        hurt(act, character, own, "ESS", power.name, spent=True)
    elif character.is_creature:
        # It has no score to lower, so an effect holds the loss. Only a potion's kind adds up with its like.
        loss = Effect(character=character, name=f"Spent on {power.name}"[:80], kind=EffectKind.POTION.value)
        loss.modifiers = {"ESS": -own}
        add_effect(act, loss, text=f"{character} gives up {own} ESS for good.")
    else:
        _lower_score(act, character, own)


def _lower_score(act: ActionContext, character: Character, points: int) -> None:
    character.attributes = {**character.attributes, "ESS": max(character.attributes["ESS"] - points, 0)}
    character.save()
    state = load_character(act.seat, character).view.state
    text = f"{character} gives up {points} ESS for good: the score is now {character.attributes['ESS']}."
    tell(act, character, "cast", text if state == State.WELL else f"{text} {character} is {state.value}.")


def stored_ess(loaded: LoadedCharacter) -> int:
    return ring_ess((item.value for item in loaded.items), loaded.book)


def draw_ess(act: ActionContext, character: Character, points: int) -> None:
    """Drawn evenly, since each ring recharges by itself. The caller says why in the log."""
    owner = load_character(act.seat, character)
    if not 0 <= points <= stored_ess(owner):
        raise Refusal(f"{character}'s rings hold {stored_ess(owner)} ESS, and cannot pay {points}.")
    for row in dict(_worn(owner)):
        goods.sort_out(row)
    worn = [pair for pair in _worn(load_character(act.seat, character)) for _ in range(pair[1].quantity)]
    rings, drawn = [ring for _, ring in worn], [0] * len(worn)
    for _ in range(points):
        holding = [at for at, ring in enumerate(rings) if ring.spent + drawn[at] < ring.power]
        drawn[min(holding, key=lambda at: rings[at].spent + drawn[at])] += 1
    for (row, _), share in zip(worn, drawn, strict=True):
        if share:
            charges.spend(act, row, share)


def _worn(owner: LoadedCharacter) -> list[tuple[Item, tnt.Item]]:
    """Each with what it really is."""
    rows = {item.value.id: item for item in owner.items}
    fitting = sort_gear((item.value for item in owner.items), owner.book).rings
    return [
        (rows[ring.id], real)
        for ring in fitting
        for real in ring.realities
        if magic_kind(real, owner.book) == "ring"
    ]
