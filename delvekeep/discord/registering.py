"""The job that tells Discord what the commands are."""

import hashlib
import json

from django.db import transaction
from django.db.models import QuerySet

from campaign.models import DiscordApplication
from campaign.notices import discord_client
from delvekeep.discord.commands import definitions
from plumbing.jobs import queue as jobs
from plumbing.jobs.queue import TryLater
from plumbing.models import Job

KIND = "discord_commands"
_OTHERS = "The bot's token is not that of this application. Check both under This site, Discord."
_REFUSALS = {401: discord_client.BAD_TOKEN, 403: _OTHERS, 404: _OTHERS}


def registrations() -> QuerySet[Job]:
    return Job.objects.filter(kind=KIND).order_by("pk")


@transaction.atomic
def register_again() -> None:
    registrations().exclude(state=Job.State.RUNNING).delete()
    registrations().update(key="")
    register_if_due()


def register_if_due() -> None:
    """Once for each set of commands, so that an upgrade which changes them needs nothing of the owner."""
    if DiscordApplication.objects.exists():
        digest = hashlib.sha256(json.dumps(definitions()).encode()).hexdigest()
        jobs.enqueue(KIND, title="Registering the Discord commands", key=f"{KIND}:{digest}")


def run(job: Job) -> dict[str, str]:
    """One request replaces them all. Only a new name counts towards Discord's 200 a day."""
    application = DiscordApplication.objects.first()
    if application is None:
        return {"text": "The site no longer has a Discord application."}
    path, token = f"/applications/{application.application_id}/commands", application.bot_token
    went, pause = discord_client.request("PUT", path, definitions(), bot=token, refusals=_REFUSALS)
    if not went:
        raise TryLater("Discord asked for a pause.", pause)
    return {"text": "The commands are registered."}
