"""Queues for slow work. A request that waits in one keeps neither a worker's place nor a connection."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from weakref import WeakValueDictionary

from django.db import connection

from campaign.engine.refusal import Refusal

# The server sets this for each request: it hands the request's place on, or says that too many wait already.
step_aside: ContextVar[Callable[[], bool]] = ContextVar("step_aside", default=lambda: True)

_queues: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()
_finding = threading.Lock()


@contextmanager
def in_turn(name: Hashable) -> Iterator[None]:
    """In this process, one thread at a time is inside a block of this name."""
    with _finding:
        queue = _queues.setdefault(name, threading.Semaphore())
    if not queue.acquire(blocking=False):
        if not step_aside.get()():
            raise Refusal("Too much slow work, such as uploads, is waiting already. Try again in a minute.")
        if not connection.in_atomic_block:
            connection.close_if_unusable_or_obsolete()
        queue.acquire()
    try:
        yield
    finally:
        queue.release()
