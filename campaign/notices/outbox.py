"""Handing settled notices to each person's channels. What waits for one address is one delivery."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from campaign.engine.refusal import Refusal
from campaign.models import Delivery, Notice
from campaign.models.notices import new_key
from campaign.notices.channels import Channel, channels
from campaign.notices.timing import choices_of, release
from plumbing.jobs.queue import enqueue

log = logging.getLogger(__name__)

TESTS_IN_AN_HOUR = 5
# A job that sends a test without waiting for the sweep.
TEST_KIND = "notice_test"


def addresses_of(user: User) -> Iterator[tuple[Channel, str]]:
    return ((channel, address) for channel in channels().values() for address in channel.addresses(user))


def settle() -> None:
    settled = Notice.objects.filter(settles_at__lte=timezone.now())
    for notice in list(settled.select_related("member__user").order_by("settles_at")):
        try:
            _hand_over(notice, notice.settles_at or notice.last_at)
        except Exception:
            log.exception("Could not hand notice %s to its channels", notice.pk)


@transaction.atomic
def _hand_over(notice: Notice, since: datetime) -> None:
    if not (Notice.objects.filter(pk=notice.pk, settles_at=since).update(settles_at=None) and notice.unread):
        return
    user = notice.member.user
    due = release(choices_of(user), user.time_zone, since, timezone.now())
    for channel, address in addresses_of(user):
        to = {"channel": channel.key, "address": address, "member": notice.member if channel.shared else None}
        delivery = _held(user).filter(**to).select_for_update().first() or Delivery(
            user=user, service=channel.service(address), since=since, next_try=due, **to
        )
        # A try that seemed to fail may have arrived, and this is more than a repeat of it.
        delivery.notices, delivery.key = [*delivery.notices, notice.pk], new_key()
        delivery.save()


def _held(user: User) -> QuerySet[Delivery]:
    return Delivery.objects.filter(user=user, state=Delivery.State.WAITING).exclude(notices=[])


def reconsider(user: User) -> None:
    """After they choose other hours. Sending looks at the hours again, and holds back what it must."""
    _held(user).update(next_try=timezone.now())


def tests_of(user: User) -> QuerySet[Delivery]:
    return Delivery.objects.filter(user=user, notices=[], since__gt=timezone.now() - timedelta(hours=1))


@transaction.atomic
def send_test(user: User) -> None:
    now, addresses = timezone.now(), list(addresses_of(user))
    if not addresses:
        raise Refusal("Turn on a way to reach you first.")
    if tests_of(user).values("since").distinct().count() >= TESTS_IN_AN_HOUR:
        raise Refusal(f"You can send {TESTS_IN_AN_HOUR} tests in an hour.")
    for channel, address in addresses:
        to = {"channel": channel.key, "address": address, "service": channel.service(address)}
        Delivery.objects.create(user=user, since=now, next_try=now, **to)
    enqueue(TEST_KIND)
