"""A campaign has one posting job at a time, which is what keeps its messages in order."""

from django.db.models import QuerySet

from campaign.models import Campaign, Event, Webhook
from campaign.notices.discord_messages import chosen
from plumbing.jobs import queue as jobs
from plumbing.models import Job

KIND = "discord"


def webhook_of(campaign: Campaign) -> Webhook | None:
    """It loads with the seat, so this costs no query."""
    return getattr(campaign, "webhook", None)


def posting_job(campaign_id: int) -> QuerySet[Job]:
    return Job.objects.filter(key=f"{KIND}:{campaign_id}")


def notice(event: Event) -> None:
    campaign = event.campaign
    webhook = webhook_of(campaign)
    if webhook and not webhook.gone and chosen(event, webhook.topics):
        title, key = f"Posting {campaign} to Discord", f"{KIND}:{campaign.pk}"
        jobs.enqueue(KIND, asked_by=webhook.set_by, campaign_id=campaign.pk, title=title, key=key)
