"""The real settings on a fast clock, so that every pause, lease and deadline keeps its real length."""

import os
import sys

from django.utils import timezone

from delvekeep.settings import *  # noqa: F403
from delvekeep.settings import CELERY_BEAT_SCHEDULE
from tests.faults.fast_clock import SPEED, STARTED, running_since

timezone.datetime = running_since(float(os.environ[STARTED]))
for _entry in CELERY_BEAT_SCHEDULE.values():
    # Celery keeps real time. Sweeps that came any faster would pile up.
    _entry["schedule"] = max(_entry["schedule"] / SPEED, 0.5)


def _stay_on_this_machine(event, given):
    if event == "socket.connect" and isinstance(given[1], tuple):
        host = given[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = given[0]
    else:
        return
    if host not in (None, "127.0.0.1", "::1", "localhost"):
        # It is no OSError, which a sender would take for a service that is down.
        raise RuntimeError(f"A site under test must not call {host}.")


sys.addaudithook(_stay_on_this_machine)
