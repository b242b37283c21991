"""Asking for background work, and what a handler may answer. See docs/extending.md."""

import logging
import threading
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from plumbing.models import Job

log = logging.getLogger(__name__)

# The handlers live above this package, so the task is known by name.
TASK = "delvekeep.tasks.run_job"
# A broker that hangs holds this many threads at most. The sweep finds the jobs that were not announced.
_nudges = threading.BoundedSemaphore(8)


class JobFailed(Exception):
    """Trying again would not help. The message is a sentence for whoever asked.

    With a `url` and a `label`, the page offers that link in place of Try again.
    """

    def __init__(self, sentence: str, **instead: str) -> None:
        super().__init__(sentence)
        self.instead = instead


class TryLater(Exception):
    """A passing failure, in a sentence. With `seconds` it is a pause, which uses up no attempt."""

    def __init__(self, sentence: str, seconds: float | None = None) -> None:
        super().__init__(sentence)
        self.seconds = seconds


def enqueue(
    kind: str,
    arguments: dict[str, Any] | None = None,
    *,
    asked_by: AbstractBaseUser | None = None,
    campaign_id: int | None = None,
    title: str = "",
    key: str = "",
) -> Job:
    """Write a job in the current transaction. A `key` that was seen before gives the first job again."""
    columns = {
        "kind": kind,
        "title": (title or kind.replace("_", " ").replace("-", " ").capitalize())[:200],
        "arguments": arguments or {},
        "asked_by": asked_by,
        "campaign_id": campaign_id,
    }
    if key:
        job, new = Job.objects.get_or_create(key=key, defaults=columns)
    else:
        job, new = Job.objects.create(**columns), True
    if new:
        transaction.on_commit(partial(nudge, job.pk))
    return job


def nudge(job_id: int, seconds: float = 0) -> None:
    """Tell a worker about a job, without waiting for the broker or minding if it is down."""
    if getattr(settings, "CELERY_TASK_ALWAYS_EAGER", False):
        import_string(TASK)(job_id)
    elif _nudges.acquire(blocking=False):
        timer = threading.Timer(seconds, _publish, [job_id])
        timer.daemon = True
        with suppress(RuntimeError):
            timer.start()


def _publish(job_id: int) -> None:
    try:
        import_string(TASK).apply_async([job_id], retry=False)
    except Exception as error:
        log.warning("Job %s waits for the sweep: the queue gave %s", job_id, type(error).__name__)
    finally:
        _nudges.release()


def try_again(job: Job) -> None:
    if Job.objects.filter(pk=job.pk, state=Job.State.FAILED).update(
        state=Job.State.WAITING, attempts=0, progress=0, error="", dismissed=False, next_try=timezone.now()
    ):
        transaction.on_commit(partial(nudge, job.pk))


def dismiss(job: Job) -> None:
    Job.objects.filter(pk=job.pk, state=Job.State.FAILED).update(dismissed=True)
