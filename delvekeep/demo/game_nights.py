"""A night that has been played, one that is fixed, and two dates still open."""

from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from delvekeep.demo.stage import Stage
from world.models.nights import Night
from world.nights import actions as nights
from world.nights.times import wall_time

ZONE = "Europe/London"


def begin(stage: Stage) -> Night:
    return stage.do(stage.gm, nights.start, title="The road to Nurg")


def end(stage: Stage, night: Night) -> None:
    stage.do(stage.gm, nights.end, night, Decimal("3.5"), [user.pk for user in (stage.gm, *stage.players)])


def plan(stage: Stage) -> None:
    gm, (first, second) = stage.gm, stage.players
    evening = wall_time(timezone.now(), ZONE).replace(hour=19, minute=30, second=0, microsecond=0)
    (fixed,) = stage.do(gm, nights.propose, "The bottom of the well", [evening + timedelta(days=7)], ZONE)
    stage.do(first, nights.answer, fixed, "yes")
    stage.do(second, nights.answer, fixed, "maybe")
    stage.do(gm, nights.fix, fixed)
    stage.do(
        gm, nights.propose, "Back to Khazan", [evening + timedelta(days=days) for days in (14, 15)], ZONE
    )
    stage.do(first, nights.renew_feed)
