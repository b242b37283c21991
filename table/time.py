"""The game clock. It jumps between due moments, so its work follows what happens, not how long."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.engine.perform import ActionContext
from characters.gear import charges
from characters.harm import recovery, timers
from characters.pool import health
from magic.casting import resolve as casting
from magic.casting.actions import complete_rituals, release_casts
from magic.crafting import actions as crafting
from rules.clock import format_time
from rules.spans import format_span


@dataclass(frozen=True)
class Source:
    """Something that time drives. It must neither read nor write anyone for whom nothing changes.

    `run(act, since)` is called at every stop, with the moment of the stop before, and does all that is due.
    `next_due` asks for a stop. What can be worked out for any stretch at once, like recovery, needs none.
    """

    run: Callable[[ActionContext, int], None]
    next_due: Callable[[ActionContext], int | None] = lambda act: None


# By game. Things due at one moment happen in this order.
SOURCES: dict[str, list[Source]] = {
    "tnt": [
        Source(recovery.recover),
        Source(charges.recharge),
        Source(timers.tick, timers.next_tick),
        Source(timers.expire, timers.next_ending),
        Source(complete_rituals, casting.next_due),
        Source(crafting.finish, crafting.next_due),
    ],
    "pool": [Source(health.wake, health.next_waking)],
}


def pass_time(act: ActionContext, seconds: int) -> None:
    """For an action that takes time. The log gets only what changed."""
    clock, end = act.campaign.clock, act.now + seconds
    sources = SOURCES[act.seat.game.key]
    while clock.now < end:
        since = clock.now
        due = [moment for source in sources if (moment := source.next_due(act)) is not None]
        clock.now = max(min([end, *due]), since + 1)
        for source in sources:
            source.run(act, since)
    clock.save()
    release_casts(act)


def advance(act: ActionContext, seconds: int) -> None:
    act.seat.must_be_gm()
    act.say("time", f"Time passes: {format_span(seconds)}, to {format_time(act.now + seconds)}.")
    pass_time(act, seconds)
