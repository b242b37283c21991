"""A typed roll, from the dice box, from chat or from the API."""

from campaign.actions import talk
from campaign.actions.talk import Secrecy
from campaign.block import Act
from campaign.lines import GMS, NOT_GMS, Audience
from campaign.refusal import Refusal
from characters import rollers
from characters.models import Character, Shown
from rules import notation
from rules.errors import RuleError
from rules.expression import Expression


def roll(
    act: Act,
    expression: str,
    secrecy: str = Secrecy.PUBLIC,
    to: Audience | None = None,
    character: Character | None = None,
) -> None:
    """`to` is for a whispered roll. `character` is one that the seat controls, unless the text names one."""
    act.seat.must_play()
    try:
        parsed, character = _read(act, expression, character)
    except RuleError as error:
        raise Refusal(str(error), "expression") from error
    if character is None or character.shown == Shown.FULL:
        talk.roll(act, parsed, secrecy, to, str(character or ""))
        return
    gms = {member.user_id for member in act.seat.members if member.is_gm}
    if to and not gms.issuperset(to.users):
        raise Refusal(f"Players may not see {character}'s numbers, so that roll cannot be whispered.")
    talk.roll(act, parsed, secrecy, to or GMS, str(character))
    if character.shown == Shown.NAMED and secrecy == Secrecy.PUBLIC and not to:
        act.say("roll", f"The GM rolls for {character}.", to=NOT_GMS)


def _read(act: Act, text: str, given: Character | None) -> tuple[Expression, Character | None]:
    named, text = rollers.named_in(act.seat, text)
    if given and named and given != named:
        raise RuleError(f"That names both {given} and {named}. A roll is for one character.")
    expression, character = notation.parse(text), given or named
    act.seat.game.check_dice(expression)
    if expression.attributes:
        character = character or rollers.usual_roller(act.seat, expression)
        expression = rollers.with_adds(act.seat, expression, character)
    return expression, character
