"""The game clock. It jumps between due moments, so its work follows what happens, not how long."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.engine.context import ActionContext, gm_only
from rules.clock import format_span, format_time


@dataclass(frozen=True)
class Timer:
    """Something that time drives. It must neither read nor write anyone for whom nothing changes.

    `run(act, since)` is called at every stop, with the moment of the stop before, and does all that is due.
    `next_due` asks for a stop, or says with None that there is nothing to run. What can be worked out for
    any stretch at once, like recovery, needs none.
    """

    run: Callable[[ActionContext, int], None]
    next_due: Callable[[ActionContext], int | None] | None = None


def pass_time(act: ActionContext, seconds: int) -> None:
    """For an action that takes time. The log gets only what changed."""
    clock, end = act.campaign.clock, act.now + seconds
    timers = act.seat.game.timers
    while clock.now < end:
        since = clock.now
        due = {timer: timer.next_due(act) for timer in timers if timer.next_due}
        clock.now = max(min([end, *(each for each in due.values() if each is not None)]), since + 1)
        written = len(act.recorder.images)
        for timer in timers:
            # One that has nothing waiting may be given something by those before it.
            if due.get(timer, 0) is not None or len(act.recorder.images) > written:
                timer.run(act, since)
    clock.save()
    act.seat.game.tidy_up(act)


@gm_only
def advance(act: ActionContext, seconds: int) -> None:
    act.say("time", f"Time passes: {format_span(seconds)}, to {format_time(act.now + seconds)}.")
    pass_time(act, seconds)
