"""Sending the deliveries that are due, in a thread for each service. See docs/services.md."""

import logging
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from campaign.models import Delivery
from campaign.notices import trouble
from campaign.notices.channels import Channel, channels
from campaign.notices.messages import message_of
from campaign.notices.timing import choices_of, release
from plumbing.jobs import lane
from plumbing.jobs.queue import JobFailed, TryLater
from plumbing.jobs.runner import UNEXPECTED
from plumbing.models import Job

log = logging.getLogger(__name__)

State = Delivery.State
# Minutes before each further try. The last is repeated.
BACK_OFF = (1, 5, 15, 60)
GIVEN_UP_AFTER = timedelta(days=3)
# One failure is nobody's business. By this try the service has been down for six minutes.
TOLD_AT_TRY = 3
# Longer than every step of a conversation with a mail server takes to time out.
LEASE = timedelta(minutes=5)


def due() -> QuerySet[Delivery]:
    """Those whose time has come, and those whose sender has gone silent."""
    return Delivery.objects.filter(state__in=[State.WAITING, State.SENDING], next_try__lte=timezone.now())


def send_due() -> None:
    for service in list(due().values_list("service", flat=True).distinct()):
        lane.run_for(service, "notices", partial(_send_through, service))


def send_tests(job: Job) -> dict[str, str]:
    send_due()
    return {}


def _send_through(service: str) -> None:
    for delivery_id in list(due().filter(service=service).order_by("next_try").values_list("pk", flat=True)):
        # One statement tests and takes the row, so of two workers only one gets it.
        taken = {"state": State.SENDING, "attempts": F("attempts") + 1, "next_try": timezone.now() + LEASE}
        if not due().filter(pk=delivery_id).update(**taken):
            continue
        for delivery in Delivery.objects.filter(pk=delivery_id).select_related("user"):
            outcome = _attempt(delivery, channels().get(delivery.channel))
            Delivery.objects.filter(pk=delivery_id, attempts=delivery.attempts).update(**outcome)
            if outcome["state"] == State.SENT:
                trouble.clear(delivery)


def _attempt(delivery: Delivery, channel: Channel | None) -> dict[str, Any]:
    if channel is None:
        return {"state": State.DROPPED}
    try:
        return _send(delivery, channel)
    except JobFailed as failure:
        trouble.tell(delivery, channel, failure)
        return {"state": State.FAILED, "error": str(failure)}
    except TryLater as later:
        return _later(delivery, channel, later)
    except Exception:
        log.exception("Delivery %s (%s) failed", delivery.pk, channel.key)
        return _later(delivery, channel, TryLater(UNEXPECTED))


def _send(delivery: Delivery, channel: Channel) -> dict[str, Any]:
    user, now = delivery.user, timezone.now()
    if delivery.address not in channel.addresses(user):
        return {"state": State.DROPPED}
    if not delivery.is_test and (at := release(choices_of(user), user.time_zone, delivery.since, now)) > now:
        return {**_wait(at, delivery.error), "attempts": delivery.attempts - 1}
    message = message_of(delivery, channel.shared)
    if message is None:
        return {"state": State.DROPPED}
    lane.let_go()
    channel.send(delivery.address, message)
    return {"state": State.SENT, "error": ""}


def _later(delivery: Delivery, channel: Channel, later: TryLater) -> dict[str, Any]:
    if delivery.attempts >= TOLD_AT_TRY:
        trouble.tell(delivery, channel, later)
        if delivery.is_test or timezone.now() - delivery.since > GIVEN_UP_AFTER:
            return {"state": State.FAILED, "error": str(later)}
    seconds = later.seconds or 60 * BACK_OFF[min(delivery.attempts, len(BACK_OFF)) - 1]
    return _wait(timezone.now() + timedelta(seconds=seconds), str(later))


def _wait(until: datetime, error: str) -> dict[str, Any]:
    return {"state": State.WAITING, "next_try": until, "error": error}
