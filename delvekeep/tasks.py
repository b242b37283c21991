"""What runs in the background. See docs/jobs.md."""

from functools import partial

from celery import shared_task

from accounts import mail
from adventures.authoring import odds_job
from adventures.outings import homecoming
from campaign.awaited.keeping import work_out_the_rest
from campaign.deadlines import job as deadlines, planning
from campaign.members import invitations
from campaign.notices import by_mail, discord_job, inbox, outbox, sending, sweep
from delvekeep.archive.jobs import EXPORT, IMPORT, prune_files, run_export, run_import
from delvekeep.backup import nightly
from delvekeep.deletion import anonymise
from delvekeep.deletion.purge_campaign import purge_deleted_campaigns
from delvekeep.discord import late, registering
from plumbing.jobs import lane, runner
from plumbing.jobs.runner import Handler
from plumbing.models import Job
from world.nights import reminders
from world.notes import job as notes_job

# These may take minutes.
_LONG: dict[str, Handler] = {
    nightly.KIND: nightly.run,
    EXPORT: run_export,
    IMPORT: run_import,
    anonymise.KIND: anonymise.run,
    odds_job.KIND: odds_job.run,
    notes_job.KIND: notes_job.run,
}
_MAIL: dict[str, Handler] = {
    "reset_mail": mail.send_reset,
    invitations.KIND: invitations.send,
    reminders.KIND: reminders.send,
    by_mail.KIND: by_mail.send_confirmation,
}
# The service on which a kind of job waits, and which may hang.
_SERVICES = {
    **dict.fromkeys(_MAIL, by_mail.SERVICE),
    discord_job.KIND: "discord-webhook",
    **dict.fromkeys([late.KIND, registering.KIND], "discord-commands"),
}
HANDLERS: dict[str, Handler] = {
    **_LONG,
    **_MAIL,
    discord_job.KIND: discord_job.post_news,
    outbox.TEST_KIND: sending.send_tests,
    planning.KIND: deadlines.run,
    late.KIND: late.run,
    registering.KIND: registering.run,
    homecoming.KIND: homecoming.run,
}


@shared_task
def run_job(job_id: int) -> None:
    kind = Job.objects.filter(pk=job_id).values_list("kind", flat=True).first()
    work = partial(runner.run, job_id, HANDLERS)
    if kind in _LONG:
        lane.run(work)
    elif kind in _SERVICES:
        lane.run_for(_SERVICES[kind], job_id, work)
    else:
        work()


@shared_task
def sweep_jobs() -> None:
    """Hand out the jobs that are due, were never announced, or lost their worker."""
    for job_id in list(runner.due().values_list("pk", flat=True)):
        run_job.delay(job_id)


@shared_task
def sweep_notices() -> None:
    sweep.sweep()


@shared_task
def sweep_deadlines() -> None:
    deadlines.sweep()


@shared_task
def queue_reminders() -> None:
    reminders.queue_due()


@shared_task
def register_commands() -> None:
    registering.register_if_due()


@shared_task
def purge_campaigns() -> None:
    lane.run(purge_deleted_campaigns)
    lane.run(inbox.prune)
    runner.prune()
    prune_files()
    notes_job.prune_uploads()


@shared_task
def queue_backup() -> None:
    nightly.ask_if_due()


@shared_task
def work_out_waits() -> None:
    lane.run(work_out_the_rest)
