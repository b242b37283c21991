"""Connecting a campaign to Discord. What has been posted cannot be taken back, so undo leaves this alone."""

from django.utils import timezone

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.models import Webhook
from campaign.notices.discord_job import posting_job, webhook_of
from campaign.notices.discord_messages import TOPICS, USUAL_TOPICS
from plumbing.models import Job


@gm_only
def connect(act: ActionContext, address: str, topics: list[str]) -> None:
    """An empty `address` keeps the present one. Posting starts from this moment."""
    webhook = webhook_of(act.campaign)
    if not address and (webhook is None or webhook.gone):
        raise Refusal("Paste the webhook's address.", "address")
    webhook = webhook or Webhook(campaign=act.campaign)
    if not topics and (address or not webhook.channel):
        raise Refusal("Choose at least one.", "topics")
    if address:
        webhook.address, webhook.gone, webhook.quiet_until = address, False, timezone.now()
        webhook.channel = webhook.channel_name = ""
    webhook.topics = topics
    _start(act, webhook)


@gm_only
def bind(act: ActionContext, channel: str, name: str) -> None:
    """A campaign has one place on Discord, so this takes the place of a webhook or of another channel."""
    others = Webhook.objects.filter(channel=channel).exclude(campaign=act.campaign)
    if others.filter(campaign__deleted_at=None, campaign__archived=False).exists():
        raise Refusal("Another campaign has this channel. Its GM can disconnect it under Home, Discord.")
    others.delete()
    webhook = webhook_of(act.campaign) or Webhook(campaign=act.campaign, topics=list(USUAL_TOPICS))
    webhook.channel, webhook.channel_name, webhook.address = channel, name, ""
    webhook.gone, webhook.quiet_until = False, timezone.now()
    _start(act, webhook)


def _start(act: ActionContext, webhook: Webhook) -> None:
    webhook.set_by = act.seat.user
    webhook.posted_through, webhook.posted_parts = act.event.number, 0
    webhook.save()
    gets = [TOPICS[topic][0].lower() for topic in webhook.topics]
    if webhook.channel:
        gets.append("rolls that are asked for in public")
    _note(act, f"Discord now gets: {', '.join(gets)}.")


@gm_only
def disconnect(act: ActionContext) -> None:
    if webhook := webhook_of(act.campaign):
        webhook.delete()
        _note(act, "Nothing more is posted to Discord.")


def _note(act: ActionContext, text: str) -> None:
    """Everyone is told, since it is their rolls that leave the table."""
    posting_job(act.campaign.pk).exclude(state=Job.State.RUNNING).delete()
    act.outside_undo("campaign")
    act.say("campaign", text)
