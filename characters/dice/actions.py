"""A typed roll, from the dice box, from chat or from the API."""

from campaign.chat import actions as chat
from campaign.chat.actions import Secrecy
from campaign.engine.context import ActionContext, players_only
from campaign.engine.refusal import Refusal, beside
from campaign.log.lines import GMS, NOT_GMS, Audience
from characters import access
from characters.dice import rollers
from characters.models import Character, Shown
from rules import Expression, RuleError


@players_only
def roll(
    act: ActionContext,
    expression: str,
    secrecy: str = Secrecy.PUBLIC,
    to: Audience | None = None,
    character: Character | None = None,
    speaker: Character | None = None,
    whose: str = "",
) -> None:
    """`to` is for a whispered roll. `character` is one that the seat controls, unless the text names one.

    The `speaker` of a post rolls only if the dice need someone's adds, and name nobody.
    `whose` heads a roll that is no character's.
    """
    with beside("expression"):
        parsed, character = _read(act, expression, character, speaker)
    if character is None or character.shown == Shown.FULL:
        chat.roll(act, parsed, secrecy, to, str(character or whose))
        return
    gms = {member.user_id for member in act.seat.members if member.is_gm}
    if to and not gms.issuperset(to.users):
        raise Refusal(f"Players may not see {character}'s numbers, so that roll cannot be whispered.")
    chat.roll(act, parsed, secrecy, to or GMS, str(character))
    if character.shown == Shown.NAMED and secrecy == Secrecy.PUBLIC and not to:
        act.say("roll", f"The GM rolls for {character}.", character, to=NOT_GMS)


def _read(
    act: ActionContext, text: str, given: Character | None, speaker: Character | None
) -> tuple[Expression, Character | None]:
    named, text = rollers.named_in(act.seat, text)
    if given and named and given != named:
        raise RuleError(f"That names both {given} and {named}. A roll is for one character.")
    expression, character = act.seat.game.read_dice(text), given or named
    if expression.attributes:
        character = character or (speaker and access.character(act.seat, speaker.pk))
        character = character or rollers.usual_roller(act.seat, expression)
        expression = rollers.with_adds(act.seat, expression, character)
    return expression, character
