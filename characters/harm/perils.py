"""What the GM does to characters: harm and healing, falls, fire, poison and effects."""

from collections.abc import Sequence
from typing import Any

from campaign.chat.actions import heading
from campaign.engine.context import ActionContext, gm_only
from characters.amounts import ToRoll, say_roll
from characters.harm import actions, effects, hazards, poison
from characters.lines import readers
from characters.models import Character, Effect


@gm_only
def harm_or_heal(
    act: ActionContext,
    who: Sequence[Character],
    points: int | ToRoll,
    change: str = "hurt",
    attribute: str = "CON",
    armour: str = "none",
    cause: str = "",
) -> None:
    """Dice are rolled for each of them."""
    for character in who:
        if isinstance(points, ToRoll):
            amount, results = points.roll(act)
            to, whose = points.readers(character), points.whose if points.whose != character else None
        else:
            amount, results, to, whose = points, [], readers(character), None
        # Beside the amount, the dice would give away the adds of one whose numbers are secret.
        throws = results[0].throws if results and to == readers(character) else ()
        if change == "heal":
            actions.heal(act, character, amount, attribute, cause, throws)
        else:
            hazards.strike(act, character, amount, armour, attribute, cause, throws)
        for result in results:
            text = f"Rolled for {character}: {heading(result.expression, str(whose or ''))}"
            say_roll(act, text, character, to, result, folded=True)


@gm_only
def fall(act: ActionContext, who: Sequence[Character], feet: int) -> None:
    for character in who:
        hazards.fall(act, character, feet)


@gm_only
def ignite(act: ActionContext, who: Sequence[Character]) -> None:
    for character in who:
        hazards.ignite(act, character)


@gm_only
def give_poison(act: ActionContext, who: Sequence[Character], strength: int, attribute: str) -> None:
    for character in who:
        poison.poison(act, character, strength, attribute)


@gm_only
def add_effect(act: ActionContext, /, who: Sequence[Character], lasts: int | None, **details: Any) -> None:
    for character in who:
        effects.add_effect(act, Effect(character=character, **details), lasts)


@gm_only
def end_effect(act: ActionContext, effect: Effect) -> None:
    effects.end_effect(act, effect)
    act.seat.game.tidy_up(act)
