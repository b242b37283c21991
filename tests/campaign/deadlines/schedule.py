"""The schedule, run by hand on a clock that a test moves."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.awaited.waits import awaited
from campaign.deadlines import job
from delvekeep import tasks


class Schedule:
    def __init__(self):
        self.now = timezone.now() + timedelta(minutes=1)

    def run(self, hours=0):
        """As the sweeps and a worker would, once so long has passed."""
        self.now += timedelta(hours=hours, seconds=2)
        tasks.sweep_deadlines()
        self.work()

    def work(self):
        """Only the jobs that have been asked for."""
        for _ in range(3):
            self.now += timedelta(seconds=2)
            tasks.sweep_jobs()


@pytest.fixture
def schedule(monkeypatch):
    moved = Schedule()
    monkeypatch.setattr(timezone, "now", lambda: moved.now)
    monkeypatch.setattr(job, "PAUSE_BETWEEN_STEPS", 0)
    return moved


def waits(person):
    return [(wait.what, wait.name) for wait in awaited(person.seat) if wait.what != "level"]


def told(person):
    return " | ".join(wait.text for wait in awaited(person.seat))


def done(response):
    assert response.status_code == 200, response.content
