"""Previewing and importing in the background, and the uploads that wait for that."""

import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404
from django.urls import reverse

from campaign.access import Seat, seat_at
from campaign.engine.refusal import Refusal
from plumbing import disk
from plumbing.jobs.queue import JobFailed, TryLater, enqueue
from plumbing.models import Job
from plumbing.zips import MEGABYTE
from rules.errors import RuleError
from world.notes import vault
from world.notes.files import MOST_MB, files_at
from world.notes.importing import import_notes

KIND = "notes"
KEPT = timedelta(days=1)


def ask_preview(seat: Seat, upload: UploadedFile) -> Job:
    """Refuses what a glance can tell, and then keeps nothing."""
    if (upload.size or 0) > MOST_MB * MEGABYTE:
        raise Refusal(f"A zip of notes can be up to {MOST_MB // 1024} GB.", "notes")
    path = _uploads() / f"{secrets.token_hex(16)}.zip"
    disk.make_folder(_uploads())
    with disk.whole_or_nothing(path) as file:
        file.writelines(upload.chunks())
    try:
        with files_at(path) as files:
            vault.must_fit(files)
    except RuleError as error:
        path.unlink()
        raise Refusal(str(error), "notes") from None
    return _ask(seat, path.name, writing=False)


def ask_import(seat: Seat, preview: Job) -> Job:
    return _ask(seat, preview.arguments["file"], writing=True)


def _ask(seat: Seat, name: str, writing: bool) -> Job:
    return enqueue(
        KIND,
        {"file": name, "writing": writing},
        asked_by=seat.user,
        campaign_id=seat.campaign.pk,
        title=f"{'Import' if writing else 'Preview'} of notes for {seat.campaign}",
        key=f"{KIND} {name} {writing}",
    )


def run(job: Job) -> dict[str, Any]:
    path, writing = _uploads() / job.arguments["file"], job.arguments["writing"]
    page = reverse("import_notes", args=[job.campaign_id])
    if job.asked_by is None or job.campaign_id is None or not path.is_file():
        raise JobFailed("The upload is no longer on the server.", url=page, label="Choose the notes again")
    try:
        with files_at(path) as files:
            report = import_notes(seat_at(job.asked_by, job.campaign_id), files, writing, job.report)
    except (Http404, PermissionDenied) as error:
        raise JobFailed("The campaign is gone, or you are no longer one of its GMs.") from error
    except RuleError as error:
        raise JobFailed(str(error)) from error
    except OSError as error:
        raise TryLater(f"The server cannot store the notes: {error.strerror}.") from error
    if writing:
        path.unlink()
    return {"url": f"{page}?job={job.pk}", "label": "See the notes", **report.for_the_page()}


def prune_uploads() -> None:
    disk.remove_stale(_uploads(), "*", KEPT)


def _uploads() -> Path:
    return settings.DATA_DIR / "notes"
