from dataclasses import dataclass
from datetime import datetime

from django import template

from campaign.access import Seat
from campaign.awaited.waits import Wait, every_wait
from campaign.deadlines.due import OR_ANSWERED, deadline_of, found_by_sources
from campaign.deadlines.pace import pace_of
from campaign.deadlines.rules import fight_of, leads_to_fight, steps

register = template.Library()


@dataclass(frozen=True)
class FightPace:
    runs_itself: bool
    # The GMs' waits in it, for a GM.
    stops: list[Wait]
    # The first of this person's deadlines in it, or for a GM of anyone's.
    deadline: tuple[datetime, str] | None
    # Whether it would run itself, but cannot go on without a GM.
    stopped: bool
    # For those who are not GMs: the names of the players' characters whose answers hold it up.
    owing: list[str]
    # This person's own waits in it.
    mine: list[Wait]


@register.simple_tag
def fight_pace(seat: Seat, fight_id: int) -> FightPace:
    campaign, game = seat.campaign, seat.game
    waits = [
        it for it in every_wait(campaign) if fight_of(game, it) == fight_id or leads_to_fight(it, fight_id)
    ]
    mine = [wait for wait in waits if wait.user_id == seat.user.pk]
    runs = pace_of(campaign).runs_itself(fight_id)
    stops = [wait for wait in waits if runs and not wait.user_id]
    deadlines = (deadline_of(campaign, wait) for wait in (waits if seat.is_gm else mine))
    return FightPace(
        runs_itself=runs,
        stops=stops if seat.is_gm else [],
        deadline=min(filter(None, deadlines), default=None),
        stopped=any(not (wait.character_id or wait.key.endswith(OR_ANSWERED)) for wait in stops),
        owing=[] if seat.is_gm else _owing(seat, fight_id, runs, waits),
        mine=mine,
    )


def _owing(seat: Seat, fight_id: int, runs: bool, in_fight: list[Wait]) -> list[str]:
    known = [it for it in every_wait(seat.campaign) if not it.secret or it.user_id == seat.user.pk]
    owed = list(in_fight)
    for wait in found_by_sources(seat.campaign):
        if (step := steps(seat.game).get(wait.what)) and fight_of(seat.game, wait) == fight_id:
            owed += step.awaits(seat, wait, [it for it in known if runs or it.what in step.binding])
    return [*dict.fromkeys(wait.name for wait in owed if wait.user_id)]
