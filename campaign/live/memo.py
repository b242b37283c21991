"""What one page has loaded or drawn, kept for the table's other pages until the next Event.

An action makes every screen ask for the same rows at the same moment. Game rows change only with an
Event, and each Event gives the campaign a new `stamp`, so nothing here is ever invalidated.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from threading import RLock
from typing import Any, TypeVar, cast

from campaign.access import Seat
from campaign.engine import recording

Value = TypeVar("Value")


class Memo:
    """Its contents are open to one thread at a time, inside a `with`."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._kept: dict[Hashable, Any] = {}

    def __enter__(self) -> dict[Hashable, Any]:
        self._lock.acquire()
        return self._kept

    def __exit__(self, *_: object) -> None:
        self._lock.release()


@lru_cache(maxsize=32)
def _shelf(campaign_id: int, stamp: int) -> Memo:
    return Memo()


def held(seat: Seat) -> Memo:
    """Other pages wait rather than repeat the work. An action gets nothing: it must read for itself."""
    campaign = seat.campaign
    return _shelf(campaign.pk, campaign.stamp) if recording.current.get() is None else Memo()


def shared(seat: Seat, key: Hashable, work: Callable[[], Value]) -> Value:
    """`work` may depend only on game rows and on what `key` names, and nobody may change its result."""
    with held(seat) as kept:
        if key not in kept:
            kept[key] = work()
        return cast(Value, kept[key])


def alike(seat: Seat, *key: Hashable, caller: Callable[[], str]) -> str:
    """`{% call alike(seat, "name", a, b) %}`: markup that is the same for all in a role with that key."""
    return shared(seat, (alike, seat.role, *key), caller)
