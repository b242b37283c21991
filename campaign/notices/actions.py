"""Connecting a campaign to Discord. What has been posted cannot be taken back, so undo leaves this alone."""

from django.utils import timezone

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.models import Webhook
from campaign.notices.discord_job import posting_job, webhook_of
from campaign.notices.discord_messages import TOPICS
from plumbing.models import Job


@gm_only
def connect(act: ActionContext, address: str, topics: list[str]) -> None:
    """An empty `address` keeps the present one. Posting starts from this moment."""
    webhook = webhook_of(act.campaign)
    if not address and (webhook is None or webhook.gone):
        raise Refusal("Paste the webhook's address.", "address")
    webhook = webhook or Webhook(campaign=act.campaign)
    if address:
        webhook.address, webhook.gone, webhook.quiet_until = address, False, timezone.now()
    webhook.topics, webhook.set_by = topics, act.seat.user
    webhook.posted_through, webhook.posted_parts = act.event.number, 0
    webhook.save()
    _note(act, f"Discord now gets: {', '.join(TOPICS[topic][0].lower() for topic in topics)}.")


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
