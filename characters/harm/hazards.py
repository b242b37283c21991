"""Harm that armour or magic may soften: blows, falls and fire."""

from collections.abc import Collection, Sequence

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import working
from characters.harm.actions import hurt, must_be_able
from characters.harm.effects import add_effect, end_effect, of_kind
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Effect, EffectKind, PendingRoll
from characters.saves import actions as saves
from rules import Dice, Number, Throw, roll_dice, tnt
from rules.clock import ROUND
from rules.tnt import hazards

# A fire's `size`, while its last round waits on a re-roll.
_HELD_BACK = 1


def protection(now: LoadedCharacter, armour: str) -> Number:
    """`armour` is which counts: "all", "magical" or "none"."""
    if armour == "magical":
        return hazards.magical_protection(now.view, [each.value for each in now.effects if each.magical])
    return now.view.armour if armour == "all" else Number()


def strike(
    act: ActionContext,
    character: Character,
    points: int,
    armour: str,
    attribute: str = "CON",
    cause: str = "",
    throws: Sequence[Throw] = (),
    tags: Collection[str] = (),
) -> None:
    """`tags` are the attacker's."""
    stopped = protection(load_character(act.seat, character).facing(tags), armour)
    steps = [f"{points} damage, less {stopped.value} protection", *working(stopped)] if stopped.value else []
    hurt(act, character, max(points - stopped.value, 0), attribute, cause, steps, throws)


def fall(act: ActionContext, character: Character, feet: int) -> None:
    rolled = roll_dice(hazards.falling_dice(feet), act.dice)
    strike(act, character, rolled.total, "magical", cause=f"a fall of {feet} ft", throws=rolled.throws)


def ignite(act: ActionContext, character: Character) -> None:
    if of_kind(character, EffectKind.BURNING):
        raise Refusal(f"{character} is already burning.", "who")
    fire = Effect(character=character, name="Burning", kind=EffectKind.BURNING.value, harmful=True)
    add_effect(act, fire, text=f"{character} catches fire.")
    fire.next_tick = act.now + ROUND
    fire.save()


def burn(act: ActionContext, fire: Effect) -> None:
    """One round of it, held back while a lucky charm may yet put it out. The offer lapses a round later."""
    if load_character(act.seat, fire.character).view.state == tnt.State.DEAD:
        _go_out(act, fire, f"The fire on {fire.character} dies down.")
    elif _catch_up(act, fire):
        if tries_on_offer(fire):
            fire.size = _HELD_BACK
        elif not _scorch(act, fire, act.dice):
            return
        fire.next_tick = act.now + ROUND
        fire.save()


def put_out(act: ActionContext, helper: Character, character: Character) -> None:
    fires = of_kind(character, EffectKind.BURNING)
    if not fires:
        raise Refusal(f"{character} is not burning.")
    if helper == character:
        act.forbid("own_fire", "It takes someone else to put the fire out.", "helper")
    must_be_able(act, helper)
    fire = fires[0]
    call = saves.SaveRequest("DEX", hazards.DOUSING_TARGET, "putting out a fire", sequel={"douse": fire.pk})
    if _catch_up(act, fire):
        for verdict in saves.attempt(act, helper, call):
            douse(act, verdict)


def douse(act: ActionContext, verdict: saves.Verdict) -> None:
    """The fire may have gone out while a re-roll was on offer."""
    for fire in Effect.objects.filter(campaign=act.campaign, pk=verdict.sequel["douse"]):
        if verdict.success:
            _go_out(act, fire, f"The fire on {fire.character} is put out.")
        elif not tries_on_offer(fire):
            _catch_up(act, fire)


def tries_on_offer(fire: Effect) -> list[PendingRoll]:
    """Failed tries at putting it out that may still be rolled again."""
    return list(PendingRoll.objects.filter(campaign=fire.campaign_id, sequel__douse=fire.pk))


def _catch_up(act: ActionContext, fire: Effect) -> bool:
    """Deals the round that was held back, if one was. Returns whether it is still alight."""
    if fire.size != _HELD_BACK:
        return True
    _let_stand(act, fire)
    fire.size = 0
    fire.save()
    # Any typed faces are for something else.
    return _scorch(act, fire, act.server_dice)


def _scorch(act: ActionContext, fire: Effect, dice: Dice) -> bool:
    """Returns whether it is still alight."""
    rolled = roll_dice(1, dice)
    strike(act, fire.character, rolled.total, "magical", cause="fire", throws=rolled.throws)
    if rolled.total == 1:
        end_effect(act, fire, f"The fire on {fire.character} goes out.")
    return rolled.total != 1


def _go_out(act: ActionContext, fire: Effect, text: str) -> None:
    _let_stand(act, fire)
    end_effect(act, fire, text)


def _let_stand(act: ActionContext, fire: Effect) -> None:
    for roll in tries_on_offer(fire):
        saves.lapse(act, roll)
