"""A clock on which an hour takes six seconds. Processes that are given one start agree on the time."""

import time
from datetime import datetime

SPEED = 600
STARTED = "FAST_CLOCK_STARTED"


def running_since(start):
    """It stands in for `django.utils.timezone.datetime`, from which the site reads all its time."""

    def now(tz=None):
        return datetime.fromtimestamp(start + (time.time() - start) * SPEED, tz)

    return type("datetime", (datetime,), {"now": staticmethod(now)})
