"""Exports and imports in the background, and the files that wait for them."""

import secrets
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404
from django.urls import reverse

from accounts.models import User
from campaign import pictures
from campaign.models import Campaign
from delvekeep.archive import staged
from delvekeep.archive.container import BadArchive, Container
from delvekeep.archive.export_campaign import export_to_file
from delvekeep.archive.import_campaign import import_campaign
from plumbing import disk
from plumbing.jobs.queue import JobFailed, TryLater, enqueue
from plumbing.models import Job

EXPORT, IMPORT = "export", "import"
KEPT = timedelta(days=7)
UNDER_WAY = (Job.State.WAITING, Job.State.RUNNING)


def run_export(job: Job) -> dict[str, str]:
    if job.asked_by is None or job.campaign_id is None:
        raise JobFailed("An export needs a campaign and its GM.")
    try:
        disk.make_folder(_exports())
        export_to_file(job.asked_by, job.campaign_id, file_of(job), job.report)
    except (Http404, ObjectDoesNotExist, PermissionDenied) as error:
        raise JobFailed("The campaign is gone, or you are no longer one of its GMs.") from error
    except OSError as error:
        raise JobFailed(f"The server cannot write the archive: {error.strerror}.") from error
    return {
        "text": f"The archive is ready, and is kept for {KEPT.days} days. It holds all of the GMs' secrets.",
        "url": f"{reverse('download_archive', args=[job.campaign_id])}?job={job.pk}",
        "label": "Download the archive",
    }


def file_of(job: Job) -> Path:
    """The time is in the name because a restored site gives out its job ids again."""
    return _exports() / f"{job.pk}-{job.created_at:%Y%m%d%H%M%S}.zip"


def ask_import(user: User, upload: UploadedFile) -> Job:
    """Raises `BadArchive` for what a glance can tell."""
    Container(upload)
    path = _imports() / f"{secrets.token_hex(16)}.zip"
    disk.make_folder(_imports())
    with disk.whole_or_nothing(path) as file:
        file.writelines(upload.chunks())
    return enqueue(IMPORT, {"file": path.name}, asked_by=user, title=f"Import of {upload.name}")


def run_import(job: Job) -> dict[str, str]:
    path = _imports() / job.arguments["file"]
    if job.campaign_id:
        # An earlier attempt was cut short, before or after its last write.
        staged.discard(job.campaign_id)
    try:
        campaign = Campaign.objects.filter(pk=job.campaign_id or 0).first() or _import(job, path)
    except BadArchive as error:
        path.unlink(missing_ok=True)
        raise JobFailed(str(error), url=reverse("import_campaign"), label="Choose a file") from error
    except staged.Abandoned as error:
        raise TryLater(str(error)) from error
    except OSError as error:
        raise TryLater(f"The server cannot write the campaign: {error.strerror}.") from error
    path.unlink(missing_ok=True)
    return _welcome(campaign)


def _import(job: Job, path: Path) -> Campaign:
    if job.asked_by is None or not path.is_file():
        raise BadArchive("The uploaded file is no longer on the server.")
    row = Job.objects.filter(pk=job.pk)
    with path.open("rb") as source:
        return import_campaign(job.asked_by, source, job.report, lambda new: row.update(campaign_id=new.pk))


def _welcome(campaign: Campaign) -> dict[str, str]:
    text = f"“{campaign}” is yours. Invite your players, then give them their characters."
    if sum(pictures.sizes(campaign.pk).values()) > settings.UPLOAD_QUOTA_MB * pictures.MEGABYTE:
        text += (
            f" All its pictures came with it, but they pass this site's limit of "
            f"{settings.UPLOAD_QUOTA_MB:,} MB, so delete some before you add more."
        )
    return {"text": text, "url": campaign.get_absolute_url(), "label": "Open the campaign"}


def prune_files() -> None:
    disk.remove_stale(_exports(), "*", KEPT)
    waiting = Job.objects.filter(kind=IMPORT, state__in=UNDER_WAY).values_list("arguments", flat=True)
    for name in {path.name for path in _imports().glob("*")} - {each["file"] for each in waiting}:
        # An upload is on the disk a moment before its job is.
        disk.remove_stale(_imports(), name, timedelta(hours=1))
    disk.remove_unfinished(settings.DATA_DIR)


def _exports() -> Path:
    return settings.DATA_DIR / "exports"


def _imports() -> Path:
    return settings.DATA_DIR / "imports"
