"""Leaving by magic, which ends one's part in a fight."""

from campaign.engine.context import ActionContext
from characters.lines import tell
from characters.models import Character
from combat.models import Combatant


def carry_away(act: ActionContext, character: Character, how: str) -> None:
    """Out of a paused fight too, or they would be back in it when it goes on."""
    for place in Combatant.objects.filter(character=character, fight__ended=False, left=""):
        place.left, place.carried = how, {}
        place.save()
        text = f"{character} is out of the fight."
        tell(act, character, "fight", text, text)
        if place.fight.rolled:
            tell(
                act, character, "fight", f"Round {place.fight.round} is worked out again without {character}."
            )
