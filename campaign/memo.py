"""What one page has loaded or drawn, kept for the table's other pages until the next Event.

An action makes every screen ask for the same rows at the same moment. Game rows change only with an
Event, and each Event gives the campaign a new `stamp`, so nothing here is ever invalidated.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import RLock
from typing import Any, TypeVar, cast

from campaign import recording
from campaign.access import Seat

Value = TypeVar("Value")


@lru_cache(maxsize=32)
def _shelf(campaign_id: int, stamp: int) -> tuple[RLock, dict[Hashable, Any]]:
    return RLock(), {}


@contextmanager
def held(seat: Seat) -> Iterator[dict[Hashable, Any]]:
    """Other pages wait rather than repeat the work. An action gets nothing: it must read for itself."""
    if recording.current.get() is not None:
        yield {}
        return
    lock, kept = _shelf(seat.campaign.pk, seat.campaign.stamp)
    with lock:
        yield kept


def shared(seat: Seat, key: Hashable, work: Callable[[], Value]) -> Value:
    """`work` may depend only on game rows and on what `key` names, and nobody may change its result."""
    with held(seat) as kept:
        if key not in kept:
            kept[key] = work()
        return cast(Value, kept[key])
