"""What runs in the background. See docs/jobs.md."""

from celery import shared_task

from accounts import job_runner
from accounts.job_runner import Handler
from table.actions.purging import purge_deleted_campaigns

HANDLERS: dict[str, Handler] = {}


@shared_task
def run_job(job_id: int) -> None:
    job_runner.run(job_id, HANDLERS)


@shared_task
def sweep_jobs() -> None:
    """Hand out the jobs that are due, were never announced, or lost their worker."""
    for job_id in list(job_runner.due().values_list("pk", flat=True)):
        run_job.delay(job_id)


@shared_task
def purge_campaigns() -> None:
    purge_deleted_campaigns()
    job_runner.prune()
