"""Whose adds a roll such as `2d6+STR` or `Aldric: save+DEX` takes."""

import re
from collections.abc import Sequence
from contextlib import suppress

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from characters import access
from characters.loaded import load_character
from characters.models import Character, Standing
from rules.dice import notation
from rules.dice.expression import Expression, no_character
from rules.errors import RuleError
from rules.names import MAX_NAME, name_key, name_keys, quoted

_COLON = re.compile("[:：]")


def named_in(seat: Seat, text: str) -> tuple[Character | None, str]:
    """The character named before a colon, if there is one, and the rest of the text."""
    if not _COLON.search(text) or _is_roll(text):
        return None, text
    readings = [(text[: at.start()], text[at.end() :]) for at in _COLON.finditer(text[: MAX_NAME + 2])]
    played = _played(seat)
    for name, rest in reversed(readings):
        if found := _called(name, played):
            if found[1:]:
                raise RuleError(f"More than one character is called {quoted(name)}. Use a whole name of one.")
            return access.character(seat, found[0].pk), rest
    for name, rest in readings:
        if _is_roll(rest) and not _is_roll(name):
            # The same for a name that is hidden as for one that does not exist.
            raise RuleError(f"You play nobody called {quoted(name)}. A label goes after the dice.")
    return None, text


def usual_roller(seat: Seat, expression: Expression) -> Character:
    """A player's one character at the table. A GM plays everyone, and so must say whom."""
    at_hand = [each for each in _played(seat) if each.standing == Standing.ACTIVE and not each.dead]
    likely = [each for each in at_hand if not each.is_creature] or at_hand
    if seat.is_gm or len(likely) != 1:
        raise unnamed(expression, likely)
    return access.character(seat, likely[0].pk)


def unnamed(expression: Expression, likely: Sequence[Character] = ()) -> RuleError:
    example = f"{likely[0] if likely else 'Name'}: {expression.text}"
    return RuleError(f'{no_character(expression.attributes[0])} Put the name first, as in "{example}".')


def with_adds(seat: Seat, expression: Expression, character: Character) -> Expression:
    """The adds are those of a saving roll, which a creature has too."""
    if not expression.attributes:
        return expression
    view = load_character(seat, character).view
    return notation.ready(expression, {name: view.save_adds(name).value for name in expression.attributes})


def _played(seat: Seat) -> list[Character]:
    with untracked_reads():
        return [each for each in access.readable(seat).order_by("npc", "pk") if access.controls(seat, each)]


def _called(name: str, among: Sequence[Character]) -> list[Character]:
    """By the whole name or else its first word. Of namesakes, those at the table count."""
    key = name_key(name)
    found = [each for each in among if key in name_keys(each.name)]
    found = found or [each for each in among if key and key == name_key(each.name.partition(" ")[0])]
    return [each for each in found if each.standing == Standing.ACTIVE] or found


def _is_roll(text: str) -> bool:
    with suppress(RuleError):
        # A name may begin with a number, and would then pass for a label.
        expression = notation.parse(text)
        return bool(expression.dice) or not _COLON.search(expression.label)
    return False
