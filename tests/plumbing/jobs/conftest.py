import pytest
from django.utils import timezone

from delvekeep import tasks
from plumbing.models import Job


@pytest.fixture
def later(db):
    """Let every wait run out, and sweep."""

    def sweep():
        Job.objects.update(next_try=timezone.now())
        tasks.sweep_jobs()

    return sweep
