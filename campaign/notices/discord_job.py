"""The job that posts what a webhook has not had yet. One at a time keeps a campaign's messages in order."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.engine.perform import lock
from campaign.models import Campaign, Event, Webhook
from campaign.notices import discord_client
from campaign.notices.discord_game import begun_by
from campaign.notices.discord_messages import ANSWERED, chosen, messages
from plumbing.jobs import queue as jobs
from plumbing.jobs.queue import JobFailed, TryLater
from plumbing.models import Job

BATCH = 200


def post_news(job: Job) -> dict[str, str]:
    while webhook := _behind(job):
        if webhook.gone:
            raise JobFailed(discord_client.GONE)
        if (pause := (webhook.quiet_until - timezone.now()).total_seconds()) > 0:
            raise TryLater("Discord asked for a pause.", pause)
        _post_next(webhook)
    return {"text": "Discord is up to date."}


@transaction.atomic
def _behind(job: Job) -> Webhook | None:
    """Under the lock, so that each Event is either seen here or finds the key free for a new job."""
    lock(job.campaign_id or 0)
    hooks = Webhook.objects.select_related("campaign").filter(campaign__deleted_at=None)
    webhook = hooks.filter(campaign=job.campaign_id).first()
    if job.key and webhook and webhook.posted_through < webhook.campaign.last_event:
        return webhook
    Job.objects.filter(pk=job.pk).update(key="")
    return None


def _post_next(webhook: Webhook) -> None:
    """Post one message, or pass over Events that have none."""
    # If a GM saves the settings meanwhile, this matches nothing and their starting point stands.
    row = Webhook.objects.filter(pk=webhook.pk, posted_through=webhook.posted_through)
    last = min(webhook.campaign.last_event, webhook.posted_through + BATCH)
    events = Event.objects.filter(campaign=webhook.campaign, number__range=(webhook.posted_through + 1, last))
    for event in events.select_related("actor").defer("images").order_by("number"):
        if left := messages(event, webhook)[webhook.posted_parts :]:
            try:
                key = f"{event.campaign_id}:{event.at.timestamp()}:{event.number}:{webhook.posted_parts}"
                went, pause = discord_client.to_channel(webhook, left[0], key)
            except discord_client.Gone:
                row.update(gone=True)
                raise
            whole = went and len(left) == 1
            row.update(
                posted_through=event.number if whole else event.number - 1,
                posted_parts=0 if whole else webhook.posted_parts + went,
                quiet_until=timezone.now() + timedelta(seconds=pause),
            )
            return
        webhook.posted_parts = 0
    row.update(posted_through=last, posted_parts=0)


KIND = "discord"


def webhook_of(campaign: Campaign) -> Webhook | None:
    """It loads with the seat, so this costs no query."""
    return getattr(campaign, "webhook", None)


def posting_job(campaign_id: int) -> QuerySet[Job]:
    return Job.objects.filter(key=f"{KIND}:{campaign_id}")


def notice(event: Event) -> None:
    campaign = event.campaign
    webhook = webhook_of(campaign)
    if webhook is None or webhook.gone or event.answer == ANSWERED:
        return
    if chosen(event, webhook.topics) or (webhook.channel and begun_by(event, campaign)):
        title, key = f"Posting {campaign} to Discord", f"{KIND}:{campaign.pk}"
        jobs.enqueue(KIND, asked_by=webhook.set_by, campaign_id=campaign.pk, title=title, key=key)
