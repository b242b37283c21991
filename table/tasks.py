from celery import shared_task

from table.actions.purging import purge_deleted_campaigns


@shared_task
def purge_campaigns() -> None:
    purge_deleted_campaigns()
