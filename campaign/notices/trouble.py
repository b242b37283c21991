"""Telling whoever can mend a channel that it fails: once, among the failed jobs, until it works again."""

import hashlib

from django.urls import reverse

from accounts.mail import AddressBusy, AddressRefused
from campaign.models import Delivery
from campaign.notices.channels import Channel
from plumbing.models import Job

KIND = "notice_trouble"


def tell(delivery: Delivery, channel: Channel, failure: Exception) -> None:
    sites = channel.of_the_site and not isinstance(failure, AddressRefused | AddressBusy)
    columns = {
        "kind": KIND,
        "state": Job.State.FAILED,
        "title": f"{'Notices' if sites else 'Your notices'}: {channel.name}",
        "error": str(failure),
        "asked_by": None if sites else delivery.user,
        "result": {"url": reverse("notice_choices"), "label": "Send a test" if sites else "See your notices"},
    }
    Job.objects.get_or_create(key=_key(delivery, sites), defaults=columns)


def clear(delivery: Delivery) -> None:
    told = Job.objects.exclude(key="").filter(key__in=[_key(delivery, True), _key(delivery, False)])
    if told.exists():
        told.delete()


def _key(delivery: Delivery, sites: bool) -> str:
    whose = "" if sites else f"{delivery.user_id}:{delivery.address}"
    return f"{KIND}:{hashlib.sha256(f'{delivery.channel}:{whose}'.encode()).hexdigest()}"
