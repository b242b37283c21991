from django.conf import settings
from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Work for the background. The row is the queue: Celery only says when to look at it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=40)
    title = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    # Null for scheduled work, which the site's owner answers for.
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    campaign_id = models.BigIntegerField(null=True, blank=True)
    # No two jobs share a key, other than the blank one.
    key = models.CharField(max_length=120, blank=True)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    # Per cent.
    progress = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveIntegerField(default=0)
    # For a running job, when to give its worker up for dead.
    next_try = models.DateTimeField(default=timezone.now)
    error = models.TextField(blank=True)
    # The job's page shows "text", and a link to "url" that reads "label".
    result = models.JSONField(default=dict)
    dismissed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["state", "next_try"], name="job_due")]
        constraints = [models.UniqueConstraint(fields=["key"], condition=~models.Q(key=""), name="job_once")]

    def __str__(self) -> str:
        return self.title

    @property
    def finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)

    def report(self, done: int, total: int = 100) -> None:
        """Note progress. Another thread stores it, so it shows even from inside a transaction."""
        self.progress = max(0, min(100, 100 * done // max(total, 1)))
