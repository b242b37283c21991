"""Slow work inside an action, done while the write lock is not held.

An action calls `unlocked` where it needs the result. The first call rolls the action back, the work is done
with no lock, and the action runs again from its start and is given the result. So the checks that come before
the call decide who may cause the work, and are made again before anything is written.
"""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from django.core.exceptions import ValidationError

from campaign.engine.refusal import Refusal
from campaign.engine.slow_queue import in_turn
from rules.errors import RuleError

Result = TypeVar("Result")
MOST_ATTEMPTS = 6


@dataclass(frozen=True)
class _Outcome:
    value: Any = None
    error: Exception | None = None


class _WorkWanted(BaseException):
    """Not an Exception, so that no handler inside the action stops it."""

    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key, self.work = key, work


_outcomes: ContextVar[dict[Hashable, _Outcome] | None] = ContextVar("outcomes", default=None)


def unlocked(key: Hashable, work: Callable[[], Result]) -> Result:
    """What `work()` gives, or the RuleError or ValidationError that it raises. `work` must not write.

    `key` names the work and whatever it read that another action might change: if the key is different
    when the action runs again, the work is done again. Outside an action, this only calls `work`.
    """
    outcomes = _outcomes.get()
    if outcomes is None:
        return work()
    if key not in outcomes:
        raise _WorkWanted(key, work)
    if error := outcomes[key].error:
        raise error
    return cast(Result, outcomes[key].value)


def with_unlocked_work(user_id: int, attempt: Callable[[], Result]) -> Result:
    """Run `attempt`, which is one transaction, until it has had all the work that it asks for."""
    outcomes: dict[Hashable, _Outcome] = {}
    for _ in range(MOST_ATTEMPTS):
        token = _outcomes.set(outcomes)
        try:
            return attempt()
        except _WorkWanted as wanted:
            key, work = wanted.key, wanted.work
        finally:
            _outcomes.reset(token)
        try:
            # However much one person asks for at once, it takes one worker.
            with in_turn(("user", user_id)):
                outcomes[key] = _Outcome(work())
        except (RuleError, ValidationError) as error:
            outcomes[key] = _Outcome(error=error)
    raise Refusal("The campaign kept changing while that was worked out, so nothing was done. Try again.")
