"""A point an hour in each attribute."""

from django.db.models import QuerySet

from campaign.access import Seat, seated
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from characters import access
from characters.harm.actions import set_lost, unit
from characters.lines import tell
from characters.loaded import LoadedCharacter, load_character, load_characters
from characters.models import Character
from rules import tnt
from rules.names import listed
from rules.tnt.hazards import points_recovered


def recover(act: ActionContext, since: int) -> None:
    """Give back what the hours since then have mended. Nobody else is read or written."""
    with untracked_reads():
        wounded = (each for each in _wounded(act.seat) if each.pk not in act.out_of_time)
        due = [each for each in wounded if _earned(each, since, act.now)]
        mending = load_characters(act.seat, due)
    for before in mending:
        if before.view.state in (tnt.State.DYING, tnt.State.DEAD):
            continue
        halted = {effect.attribute for effect in before.effects if effect.ticks}
        earned = _earned(before.character, since, act.now)
        if points := {name: count for name, count in earned.items() if name not in halted}:
            _mend(act, before, points)


@seated
def _wounded(seat: Seat) -> QuerySet[Character]:
    return access.everyone(seat).filter(dead=False).exclude(lost={})


def _earned(character: Character, since: int, now: int) -> dict[str, int]:
    """A wound that came with the character, and so has no moment, mends on the hour."""
    earned = {
        name: min(lost, points_recovered(character.wounded_at.get(name, 0), since, now))
        for name, lost in sorted(character.lost.items())
    }
    return {name: points for name, points in earned.items() if points > 0}


def _mend(act: ActionContext, before: LoadedCharacter, points: dict[str, int]) -> None:
    character = before.character
    set_lost(act, character, {name: lost - points.get(name, 0) for name, lost in character.lost.items()})
    gains = listed(f"{count} {unit(character, name)}" for name, count in points.items())
    risen = not before.able and load_character(act.seat, character).able
    tell(act, character, "heal", f"{character} recovers {gains}{', and can act again' if risen else ''}.")
