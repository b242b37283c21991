from dataclasses import dataclass
from datetime import datetime

from django import template

from campaign.access import Seat
from campaign.awaited.waits import Wait, every_wait
from campaign.deadlines.due import deadline_of
from campaign.deadlines.pace import pace_of
from campaign.deadlines.rules import fight_of

register = template.Library()


@dataclass(frozen=True)
class FightPace:
    runs_itself: bool
    # The GMs' waits in it, for a GM.
    stops: list[Wait]
    # The first of this person's deadlines in it, or for a GM of anyone's.
    deadline: tuple[datetime, str] | None


@register.simple_tag
def fight_pace(seat: Seat, fight_id: int) -> FightPace:
    campaign, game = seat.campaign, seat.game
    if not (campaign.pace or campaign.deadlines):
        return FightPace(False, [], None)
    waits = [wait for wait in every_wait(campaign) if fight_of(game, wait) == fight_id]
    theirs = (wait for wait in waits if seat.is_gm or wait.user_id == seat.user.pk)
    runs = pace_of(campaign).runs_itself(fight_id)
    return FightPace(
        runs,
        [wait for wait in waits if runs and seat.is_gm and not wait.user_id],
        min(filter(None, (deadline_of(campaign, wait) for wait in theirs)), default=None),
    )
