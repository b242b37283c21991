"""When the site backs itself up."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaign.models import Campaign
from delvekeep.backup import folder
from plumbing.jobs.queue import JobFailed, enqueue
from plumbing.models import Job

KIND = "backup"
DAY = timedelta(days=1)


def ask_if_due() -> None:
    """Called at start and every hour, so a site that sleeps through its hour catches up."""
    if not (settings.NIGHTLY_BACKUPS and Campaign.objects.exists()):
        return
    now = timezone.now()
    night = now.replace(hour=settings.BACKUP_HOUR, minute=0, second=0, microsecond=0)
    night -= DAY * (night > now)
    if not any(each.kind == "nightly" and each.at >= night for each in folder.kept()):
        enqueue(KIND, {"kind": "nightly"}, title="Nightly backup", key=f"backup:{night:%Y-%m-%d}")


@transaction.atomic
def ask_now(user: User) -> Job:
    """A second click joins the backup that is under way."""
    busy = Job.objects.filter(kind=KIND, asked_by=user, state__in=[Job.State.WAITING, Job.State.RUNNING])
    return busy.first() or enqueue(KIND, {"kind": "manual"}, asked_by=user, title="Backup")


def run(job: Job) -> dict[str, Any]:
    try:
        return {"backup": folder.take(job.arguments["kind"]).name}
    except OSError as error:
        raise JobFailed(f"Cannot write a backup in {settings.BACKUP_DIR}: {error.strerror}.") from error
