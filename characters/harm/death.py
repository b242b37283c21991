"""The GM's word on the dying."""

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.harm.actions import set_lost
from characters.lines import because, tell
from characters.loaded import load_character
from characters.models import Character, Death, Effect, EffectKind
from rules import tnt


@gm_only
def confirm_death(act: ActionContext, character: Character) -> Death:
    """Every effect on the character ends with them."""
    sheet = load_character(act.seat, character).sheet
    if character.dead:
        raise Refusal(f"{character} is already dead.")
    if sheet.state != tnt.State.DYING:
        act.forbid("not_dying", f"{character} is not dying.", of=character)
    cause = character.last_harm
    death = Death(character=character, game_time=act.now, cause=cause, level=sheet.level.value)
    death.save()
    Effect.objects.filter(character=character).exclude(kind=EffectKind.PLACE).delete()
    character.dead = True
    character.save()
    tell(act, character, "death", f"{character} has died{because(cause)}.", f"{character} has died.")
    return death


@gm_only
def spare(act: ActionContext, character: Character) -> None:
    """Whatever is at 0 or less comes back to 1: alive, and incapacitated."""
    sheet = load_character(act.seat, character).sheet
    if sheet.state != tnt.State.DYING:
        raise Refusal(f"{character} is not dying.")
    short = {name: max(1 - sheet.current(name).value, 0) for name in character.lost}
    left = {name: lost - min(short[name], max(lost, 0)) for name, lost in character.lost.items()}
    set_lost(act, character, left)
    if load_character(act.seat, character).view.state == tnt.State.DYING:
        raise Refusal(f"An effect holds {character} at 0 or less. End it first.")
    text = f"{character} is spared, and clings to life."
    tell(act, character, "heal", text, text)


def make_whole(act: ActionContext, character: Character) -> None:
    """Alive, with nothing lost and nothing harmful left. The caller says why in the log."""
    Effect.objects.filter(character=character, harmful=True).delete()
    Effect.objects.filter(character=character, part="seal").delete()
    character.dead, character.last_harm = False, ""
    set_lost(act, character, {})
