"""An export in the background, and the file that then waits for its GM."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from accounts.jobs import JobFailed
from accounts.models import Job
from table.archive.exporting import export_to_file

EXPORT = "export"
KEPT = timedelta(days=7)


def run_export(job: Job) -> dict[str, str]:
    if job.asked_by is None or job.campaign_id is None:
        raise JobFailed("An export needs a campaign and its GM.")
    _folder().mkdir(parents=True, exist_ok=True)
    try:
        export_to_file(job.asked_by, job.campaign_id, file_of(job), job.report)
    except (Http404, ObjectDoesNotExist, PermissionDenied) as error:
        raise JobFailed("The campaign is gone, or you are no longer one of its GMs.") from error
    return {
        "text": f"The archive is ready, and is kept for {KEPT.days} days. It holds all of the GMs' secrets.",
        "url": f"{reverse('download_archive', args=[job.campaign_id])}?job={job.pk}",
        "label": "Download the archive",
    }


def file_of(job: Job) -> Path:
    """The time is in the name because a restored site gives out its job ids again."""
    return _folder() / f"{job.pk}-{job.created_at:%Y%m%d%H%M%S}.zip"


def prune_exports() -> None:
    oldest = (timezone.now() - KEPT).timestamp()
    for path in _folder().glob("*"):
        if path.stat().st_mtime < oldest:
            path.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "exports"
