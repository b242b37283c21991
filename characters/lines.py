"""Log lines about a character, worded for those who may know its numbers and for those who may not."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from campaign.chat.actions import audience_of
from campaign.engine.context import ActionContext
from campaign.log.lines import EVERYONE, GMS, NOT_GMS, Audience, LineData
from characters.models import Character, Shown
from rules.names import listed

_IN_PLAIN_SIGHT = ("falls", "hurt", "leaves")


def readers(*characters: Character) -> Audience:
    """Those who may see the numbers of all of these."""
    return EVERYONE if all(each.shown == Shown.FULL for each in characters) else GMS


def tell(
    act: ActionContext,
    character: Character,
    kind: str,
    text: str,
    vague: str = "",
    also: Iterable[Character | None] = (),
    **details: Any,
) -> None:
    """`ActionContext.say` for one character. Players who know only its name get `vague`, if there is one."""
    act.say(kind, text, character, *also, to=readers(character), **details)
    if vague and character.shown == Shown.NAMED:
        seen = {key: it for key, it in (details.get("data") or {}).items() if key in _IN_PLAIN_SIGHT}
        act.say(kind, vague, character, to=NOT_GMS, data=cast(LineData, seen))


def tell_players(
    act: ActionContext, about: Sequence[Character], kind: str, vague: str, to: Audience, outcome: str = ""
) -> None:
    """The players in `to` get this in place of a line for GMs, unless they know of nobody in it."""
    if to != GMS and any(not each.unseen for each in about):
        act.say(kind, vague, *about, to=Audience(others=to.others, users=to.users), outcome=outcome)


def because(reason: str) -> str:
    return f" ({reason})" if reason else ""


def public_name(character: Character) -> str:
    return "something unseen" if character.shown == Shown.HIDDEN else character.name


def scores_in_words(named: Mapping[str, int]) -> str:
    return ", ".join(f"{name}\N{NO-BREAK SPACE}{number:,}" for name, number in named.items())


def hearers(character: Character, secrecy: str) -> Audience:
    return GMS if readers(character) == GMS else audience_of(secrecy, [character.controller_id])


def are_asked(names: Sequence[object]) -> str:
    return f"{listed(map(str, names))} {'are' if names[1:] else 'is'} asked for a roll"
