"""What runs in the background. See docs/jobs.md."""

from celery import shared_task

from accounts import job_runner, mail
from accounts.job_runner import Handler
from campaign import invitation_mail
from campaign.discord import posting, queueing
from table.actions.purging import purge_deleted_campaigns
from table.archive.jobs import EXPORT, prune_exports, run_export
from table.backup import nightly
from world import reminders

HANDLERS: dict[str, Handler] = {
    nightly.KIND: nightly.run,
    EXPORT: run_export,
    "reset_mail": mail.send_reset,
    invitation_mail.KIND: invitation_mail.send,
    reminders.KIND: reminders.send,
    queueing.KIND: posting.post_news,
}


@shared_task
def run_job(job_id: int) -> None:
    job_runner.run(job_id, HANDLERS)


@shared_task
def sweep_jobs() -> None:
    """Hand out the jobs that are due, were never announced, or lost their worker."""
    for job_id in list(job_runner.due().values_list("pk", flat=True)):
        run_job.delay(job_id)


@shared_task
def queue_reminders() -> None:
    reminders.queue_due()


@shared_task
def purge_campaigns() -> None:
    purge_deleted_campaigns()
    job_runner.prune()
    prune_exports()


@shared_task
def queue_backup() -> None:
    nightly.ask_if_due()
