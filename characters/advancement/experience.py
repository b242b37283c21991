from collections.abc import Mapping

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.lines import tell
from characters.models import Character, XpEntry
from rules import tnt

MAX_XP = 10**9


@gm_only
def award_xp(act: ActionContext, amounts: Mapping[Character, int], reason: str) -> None:
    for character, amount in amounts.items():
        change_xp(act, character, amount, reason)


def change_xp(act: ActionContext, character: Character, amount: int, reason: str) -> None:
    """Every change of XP goes through here, so that the XP log adds up to the total."""
    if character.is_creature:
        raise Refusal(f"{character} has a Monster Rating, and earns no XP.")
    if not 0 <= character.xp + amount <= MAX_XP:
        raise Refusal(
            f"{character} has {character.xp:,} XP, and XP stays between 0 and {MAX_XP:,}.", "amount"
        )
    if not amount:
        return
    was = tnt.level_for_xp(character.xp)
    character.xp += amount
    character.save()
    now, number = act.seat.now, act.event.number
    XpEntry(character=character, amount=amount, reason=reason, game_time=now, event_number=number).save()
    level = tnt.level_for_xp(character.xp)
    text = f"{character} {'gains' if amount > 0 else 'loses'} {abs(amount):,} XP: {reason}"
    badge = f"level {level}" if level != was else ""
    tell(act, character, "xp", text, outcome=badge, data={"name": character.name, "xp": amount})
