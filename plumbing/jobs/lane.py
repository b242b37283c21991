"""A second thread for the long jobs of `delvekeep serve`, so that mail and Discord never wait for them."""

import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue

from django.db import connection

log = logging.getLogger(__name__)

_waiting: SimpleQueue[Callable[[], None]] = SimpleQueue()
_started = threading.Event()


def start() -> None:
    _started.set()
    threading.Thread(target=_work, name="long-jobs", daemon=True).start()


def run(work: Callable[[], None]) -> None:
    """A Celery worker has processes of its own for this, and does the work at once."""
    if _started.is_set():
        _waiting.put(work)
    else:
        work()


def _work() -> None:
    while True:
        work = _waiting.get()
        try:
            work()
        except Exception:
            log.exception("Background work failed")
        finally:
            connection.close()
