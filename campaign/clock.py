"""The game clock. It jumps between due moments, so its work follows what happens, not how long."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.models import GameRow
from rules.clock import format_span, format_time


@dataclass(frozen=True)
class Timer:
    """Something that time drives. It must neither read nor write anyone for whom nothing changes.

    `run(act, since)` is called at every stop, with the moment of the stop before, and does all that is due.
    `next_due` asks for a stop, or says with None that there is nothing to run. What can be worked out for
    any stretch at once, like recovery, needs none.

    `shift(act, ids, seconds)` moves what is due for these characters that much later, or earlier. What has
    no such moment passes over those in `act.out_of_time`. A timer that is `by_round` also runs in a fight's
    own time.
    """

    run: Callable[[ActionContext, int], None]
    next_due: Callable[[ActionContext], int | None] | None = None
    shift: Callable[[ActionContext, Collection[int], int], None] | None = None
    by_round: bool = False


def pass_time(act: ActionContext, seconds: int, among: Iterable[GameRow] | None = None) -> None:
    """For an action that takes time. The log gets only what changed.

    If it is the time of those `among`, a fight that none of them is in stands still meanwhile.
    """
    clock, end = act.campaign.clock, act.now + seconds
    timers = act.seat.game.timers
    act.out_of_time = set() if among is None else standing_still(act.seat, among)
    _shift(act, timers, act.out_of_time, seconds)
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
    act.out_of_time = set()
    act.seat.game.tidy_up(act)


def standing_still(seat: Seat, among: Iterable[GameRow]) -> set[int]:
    """The ids of all who are in a fight that none of these is in. With no GM, the party is never split."""
    fights = [] if seat.campaign.narrated else seat.game.who_fight(seat)
    ids = {each.pk for each in among} if fights else set()
    return {pk for fight in fights if ids.isdisjoint(fight) for pk in fight}


def pass_own_time(act: ActionContext, seconds: int, ids: Collection[int]) -> None:
    """For these characters alone. The clock stays, and what is due for them comes that much nearer."""
    timers = [timer for timer in act.seat.game.timers if timer.by_round]
    now = act.seat.now
    while seconds:
        due = (timer.next_due(act) for timer in timers if timer.next_due)
        step = max(min([seconds, *(each - now for each in due if each is not None)]), 1)
        written = len(act.recorder.images)
        _shift(act, timers, ids, -step)
        if len(act.recorder.images) == written:
            break
        for timer in timers:
            timer.run(act, now)
        seconds -= step
    act.seat.game.tidy_up(act)


def _shift(act: ActionContext, timers: Iterable[Timer], ids: Collection[int], seconds: int) -> None:
    for timer in timers if ids else ():
        if timer.shift:
            timer.shift(act, ids, seconds)


def shift_rows(rows: Iterable[GameRow], seconds: int, *moments: str) -> None:
    """For a timer's `shift`. `moments` are the columns that hold times."""
    for row in rows:
        for name in moments:
            if (moment := getattr(row, name)) is not None:
                setattr(row, name, moment + seconds)
        row.save()


@gm_only
def advance(act: ActionContext, seconds: int, among: Iterable[GameRow] | None = None) -> None:
    act.say("time", f"Time passes: {format_span(seconds)}, to {format_time(act.now + seconds)}.")
    pass_time(act, seconds, among)
