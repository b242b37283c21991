"""Running a job: one worker claims its row, holds it while it works, and writes how it went."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from plumbing.jobs.queue import JobFailed, TryLater, nudge
from plumbing.models import Job

log = logging.getLogger(__name__)

# What a handler returns becomes the job's result.
Handler = Callable[[Job], Mapping[str, Any] | None]

# Seconds before each further attempt.
BACK_OFF = (15, 60, 300, 900, 3600)
LEASE = timedelta(minutes=2)
KEPT = timedelta(days=30)
# A longer pause is left to the sweep.
SHORT_PAUSE = 10
UNEXPECTED = "Something went wrong on the server. Its log has the details."


def due() -> QuerySet[Job]:
    """Jobs whose time has come, and running ones whose worker has gone silent."""
    states = [Job.State.WAITING, Job.State.RUNNING]
    return Job.objects.filter(state__in=states, next_try__lte=timezone.now()).order_by("pk")


def run(job_id: int, handlers: Mapping[str, Handler]) -> None:
    # One statement tests and takes the row, so of two workers only one gets it.
    taken = {"state": Job.State.RUNNING, "attempts": F("attempts") + 1, "next_try": timezone.now() + LEASE}
    if not due().filter(pk=job_id).update(progress=0, **taken):
        return
    for job in Job.objects.filter(pk=job_id):
        with _holding(job):
            outcome = _attempt(job, handlers)
        if _held(job).update(**outcome) and outcome["state"] == Job.State.WAITING:
            pause = (outcome["next_try"] - timezone.now()).total_seconds()
            if 0 < pause <= SHORT_PAUSE:
                nudge(job.pk, pause)


def prune() -> None:
    finished = [Job.State.DONE, Job.State.FAILED]
    Job.objects.filter(state__in=finished, next_try__lt=timezone.now() - KEPT).delete()


def _attempt(job: Job, handlers: Mapping[str, Handler]) -> dict[str, Any]:
    try:
        if job.attempts > len(BACK_OFF) + 1:
            raise JobFailed("The server stopped while it was working on this.")
        if job.kind not in handlers:
            raise JobFailed("This version of Delvekeep does not know that kind of job.")
        result = dict(handlers[job.kind](job) or job.result)
    except JobFailed as failure:
        return {"state": Job.State.FAILED, "error": str(failure), "result": job.result | failure.instead}
    except TryLater as later:
        if later.seconds is None:
            return _back_off(job, str(later))
        return {**_wait(later.seconds, str(later)), "attempts": job.attempts - 1}
    except Exception:
        log.exception("Job %s (%s) failed", job.pk, job.kind)
        return _back_off(job, UNEXPECTED)
    return {"state": Job.State.DONE, "progress": 100, "error": "", "result": result}


def _back_off(job: Job, error: str) -> dict[str, Any]:
    if job.attempts > len(BACK_OFF):
        return {"state": Job.State.FAILED, "error": error}
    return _wait(BACK_OFF[job.attempts - 1], error)


def _wait(seconds: float, error: str) -> dict[str, Any]:
    next_try = timezone.now() + timedelta(seconds=seconds)
    return {"state": Job.State.WAITING, "error": error, "next_try": next_try}


def _held(job: Job) -> QuerySet[Job]:
    """The row, unless another worker has taken it over."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


@contextmanager
def _holding(job: Job) -> Iterator[None]:
    over = threading.Event()

    def renew() -> None:
        while not over.wait(1):
            with suppress(DatabaseError):
                _held(job).update(progress=job.progress, next_try=timezone.now() + LEASE)
            connection.close()

    threading.Thread(target=renew, name=f"job-{job.pk}", daemon=True).start()
    try:
        yield
    finally:
        over.set()
