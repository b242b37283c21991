"""The one path by which anyone loses or regains points."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.block import Act
from characters.figures import Figure, figure
from characters.models import Character
from characters.telling import tell
from rules import tnt


def hurt(
    act: Act,
    character: Character,
    points: int,
    attribute: str = "CON",
    cause: str = "",
    working: Sequence[str] = (),
) -> None:
    """Take off points that armour has already had its say on."""
    before = figure(act.seat, character)
    after = _store(before, tnt.hurt(before.being, points, attribute))  # type: ignore[type-var]
    text = f"{character} loses {points} {_unit(character, attribute)}{_because(cause)}"
    _report(act, before, after, "harm", text, f"{character} is hurt.", attribute, working)


def heal(act: Act, character: Character, points: int, attribute: str = "CON", cause: str = "") -> None:
    before = figure(act.seat, character)
    regained = min(points, character.lost.get(attribute, 0))
    after = _store(before, tnt.heal(before.being, points, attribute))  # type: ignore[type-var]
    text = f"{character} regains {regained} {_unit(character, attribute)}{_because(cause)}"
    _report(act, before, after, "heal", text, f"{character} looks better.", attribute)


def _store(before: Figure, being: tnt.Hero | tnt.Creature) -> Figure:
    lost = being.lost if isinstance(being, tnt.Hero) else {"CON": being.damage}
    before.character.lost = {name: points for name, points in lost.items() if points}
    before.character.save()
    return replace(before, being=being)


def _report(
    act: Act,
    before: Figure,
    after: Figure,
    kind: str,
    text: str,
    vague: str,
    attribute: str,
    working: Sequence[str] = (),
) -> None:
    character, state = after.character, after.view.state
    text += f", and has {after.view.current(attribute)} left."
    if state != before.view.state:
        vague = f"{character} is {'back on their feet' if after.able else state.value}."
        text += f" {vague}"
    tell(act, character, kind, text, vague, working=working)


def _unit(character: Character, attribute: str) -> str:
    return "MR" if character.is_creature else attribute


def _because(cause: str) -> str:
    return f" ({cause})" if cause else ""
