"""The one path by which anyone loses or regains points."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from campaign.engine.context import ActionContext
from characters.harm.allowances import allowing
from characters.lines import because, tell
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character
from characters.turns import must_be_idle
from rules import Throw, tnt


def must_be_able(act: ActionContext, character: Character) -> None:
    """Call this before anything that the character does, as opposed to what is done to them."""
    now = load_character(act.seat, character)
    if not now.able:
        act.forbid("unable", f"{character} is {now.view.state.value}, and can do nothing.", of=character)
    must_be_idle(act, character)


def set_lost(act: ActionContext, character: Character, lost: Mapping[str, int]) -> None:
    """Store what is missing, without a word in the log. A fresh wound starts its own hour of recovery."""
    wounds = [name for name, points in lost.items() if points > 0]
    # Not `act.now`: a new wound should not stand in the way of undoing the time before it.
    fresh = {name: act.seat.now for name in wounds if character.lost.get(name, 0) <= 0}
    character.keep_losses(lost, character.lost_earlier, character.lost_excused)
    character.wounded_at |= fresh
    character.save()


def hurt(
    act: ActionContext,
    character: Character,
    points: int,
    attribute: str = "CON",
    cause: str = "",
    working: Sequence[str] = (),
    throws: Sequence[Throw] = (),
    spent: bool = False,
) -> None:
    """Take off points that armour has already had its say on, or that are `spent` and so no wound."""
    before = load_character(act.seat, character)
    character.last_harm = cause[:200]
    character.times_hurt += bool(points and not spent)
    after = _store(act, before, tnt.hurt(before.being, points, attribute))  # type: ignore[type-var]
    text = f"{character} loses {points} {unit(character, attribute)}{because(cause)}"
    vague = "" if attribute == "ESS" else f"{character} is hurt."
    data = {"hurt": character.name, "lost": points, "unit": unit(character, attribute)}
    if character.is_creature and points > (had := before.view.current(attribute).value):
        data["lost"] = had
        if had <= 0:
            del data["lost"]
    _report(act, before, after, "harm", text, vague, attribute, working=working, throws=throws, data=data)
    if attribute != "ESS":
        _wake(act, before)
    if after.view.state in (tnt.State.DYING, tnt.State.DEAD):
        _sacrifice(act, before)


def heal(
    act: ActionContext,
    character: Character,
    points: int,
    attribute: str = "CON",
    cause: str = "",
    throws: Sequence[Throw] = (),
) -> None:
    before = load_character(act.seat, character)
    regained = min(points, max(character.lost.get(attribute, 0), 0))
    after = _store(act, before, tnt.heal(before.being, points, attribute))  # type: ignore[type-var]
    text = f"{character} regains {regained} {unit(character, attribute)}{because(cause)}"
    vague = "" if attribute == "ESS" else f"{character} looks better."
    _report(act, before, after, "heal", text, vague, attribute, throws=throws)


def _wake(act: ActionContext, before: LoadedCharacter) -> None:
    """Even a blow that armour stops is an attack."""
    for effect in before.effects:
        if effect.ends_when_hurt:
            with allowing(load_character(act.seat, before.character)):
                effect.delete()
            text = f"{before.character} snaps out of {effect}."
            tell(act, before.character, "effect", text, text)


def _sacrifice(act: ActionContext, victim: LoadedCharacter) -> None:
    """A victim has one life to give, and it goes to whoever claimed it first."""
    claims = [effect for effect in victim.effects if effect.part == "sacrifice"]
    if claims and (caster := claims[0].caster):
        ess = max(victim.spendable_ess, 0)
        set_lost(act, caster, {**caster.lost, "ESS": caster.lost.get("ESS", 0) - ess})
        tell(act, caster, "heal", f"{caster} gains {ess} ESS ({claims[0]}).")
    for claim in claims:
        claim.delete()


def _store(act: ActionContext, before: LoadedCharacter, being: tnt.Hero | tnt.Creature) -> LoadedCharacter:
    set_lost(act, before.character, being.lost)
    return replace(before, being=being)


def _report(
    act: ActionContext,
    before: LoadedCharacter,
    after: LoadedCharacter,
    kind: str,
    text: str,
    vague: str,
    attribute: str,
    **details: Any,
) -> None:
    character, state = after.character, after.view.state
    left = after.view.current(attribute).value
    # How far below nothing a person is decides whether they can be saved.
    text += f", and has {'none' if left < 0 and character.is_creature else left} left."
    if state != before.view.state:
        vague = f"{character} is {'back on their feet' if after.able else state.value}."
        text += f" {vague}"
        if kind == "harm" and not after.able:
            details["data"]["falls"] = True
    tell(act, character, kind, text, vague, **details)


def unit(character: Character, attribute: str) -> str:
    return "MR" if character.is_creature and attribute == "CON" else attribute
