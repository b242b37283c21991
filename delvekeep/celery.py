"""The Celery app, and the threads that run it inside `delvekeep serve`."""

import os
import sys
import threading
from importlib import import_module

from celery import Celery, beat, signals
from celery.worker import WorkController

from delvekeep.cli.console import CommandError
from plumbing.jobs import lane

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "delvekeep.settings")

app = Celery("delvekeep")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["delvekeep"])
# The current app is per thread; web threads fall back on the default.
app.set_default()


@signals.celeryd_init.connect
def check_database(**_: object) -> None:
    """A worker on its own refuses what a command would. Celery would only log an ordinary exception."""
    try:
        with import_module("delvekeep.cli.startup").ready_site(migrate=False):
            pass
    except CommandError as error:
        sys.exit(f"delvekeep: {error}")


@signals.beat_init.connect
def catch_up(**_: object) -> None:
    """Run each scheduled task at start: a site that is only up for an evening may never see its hour."""
    for entry in app.conf.beat_schedule.values():
        app.send_task(entry["task"])


def start_threads() -> None:
    """Daemon threads never hold up an exit, and a job's state is in the database, so none is lost."""
    lane.start()
    threading.Thread(target=_work, name="jobs", daemon=True).start()


def _work() -> None:
    worker = WorkController(
        app=app,
        pool_cls="solo",
        concurrency=1,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    # The default scheduler would keep files in whatever folder the command was run from.
    schedule = beat.Service(app, scheduler_cls=beat.Scheduler)
    threading.Thread(target=schedule.start, name="schedule", daemon=True).start()
    worker.start()
