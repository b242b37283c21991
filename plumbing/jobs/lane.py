"""Threads beside a worker's own, so that nothing waits for a long job or for a service that hangs."""

import logging
import threading
from collections.abc import Callable, Hashable
from queue import SimpleQueue

from django.conf import settings
from django.db import connection

log = logging.getLogger(__name__)

_waiting: SimpleQueue[Callable[[], None]] = SimpleQueue()
_started = threading.Event()
# What each service's thread has yet to finish, in order. A service is here only while its thread lives.
_services: dict[str, dict[Hashable, Callable[[], None]]] = {}
_services_lock = threading.Lock()


def start() -> None:
    _started.set()
    threading.Thread(target=_work, name="long-jobs", daemon=True).start()


def run(work: Callable[[], None]) -> None:
    """A Celery worker has processes of its own for this, and does the work at once."""
    if _started.is_set():
        _waiting.put(work)
    else:
        work()


def run_for(service: str, key: Hashable, work: Callable[[], None]) -> None:
    """Do `work` in the service's own thread, unless work with this `key` is there already.

    A Celery worker does this too, since a few calls that hang would take all its processes.
    """
    if getattr(settings, "CELERY_TASK_ALWAYS_EAGER", False):
        work()
        return
    with _services_lock:
        if service not in _services:
            threading.Thread(target=_serve, args=[service], name=f"to-{service}", daemon=True).start()
        _services.setdefault(service, {}).setdefault(key, work)


def let_go() -> None:
    """Call it before waiting on another machine, which must not keep one of the pool's connections."""
    if not connection.in_atomic_block:
        connection.close()


def serving() -> bool:
    return bool(_services)


def _serve(service: str) -> None:
    while True:
        with _services_lock:
            waiting = _services[service]
            if not waiting:
                del _services[service]
                return
            key, work = next(iter(waiting.items()))
        _do(work)
        with _services_lock:
            del waiting[key]


def _work() -> None:
    while True:
        _do(_waiting.get())


def _do(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        log.exception("Background work failed")
    finally:
        connection.close()
