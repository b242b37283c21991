"""Each person's notices on the site, and the count of those that are unread."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from campaign.models import Delivery, Notice
from campaign.notices.content import Item, items_of, readable
from plumbing.batches import batches, ids_of, turn

PAGE = 30
MOST_UNREAD = 200
KEPT = timedelta(days=30)


@dataclass(frozen=True)
class Entry:
    notice: Notice
    items: list[Item]

    @property
    def new(self) -> bool:
        return self.notice.unread and not all(item.seen for item in self.items)


def read(user: User, before: int | None = None) -> tuple[list[Entry], int | None]:
    """A page of notices, which are thereby read, and the `before` of the next page if there is one."""
    rows = readable().filter(member__user=user).order_by("-pk")
    found = list((rows.filter(pk__lt=before) if before else rows)[: PAGE + 1])
    notices, earlier = found[:PAGE], found[PAGE - 1].pk if found[PAGE:] else None
    if earlier and not before:
        # Or notices that have since emptied could hide one that the bell counts.
        notices += rows.filter(pk__lt=earlier, unread=True)[:MOST_UNREAD]
    items = items_of(notices)
    if unread := [each for each in notices if each.unread]:
        _unchanged(unread).update(unread=False)
    if unread or user.unread_notices:
        user.unread_notices = rows.filter(unread=True).count()
        user.save(update_fields=["unread_notices"])
    entries = [Entry(notice, items[notice.pk]) for notice in notices if items[notice.pk]]
    return entries, earlier


def review() -> None:
    """A notice is no longer unread once all of it has been seen, answered or taken back."""
    marks = F("member__campaign__last_event") + F("member__seen_through") + F("member__read_through")
    unread = readable().filter(unread=True).annotate(marks=marks)
    for notices in batches(list(unread.exclude(checked=F("marks")))):
        items = items_of(notices)
        outcomes = defaultdict(list)
        for notice in notices:
            outcomes[not all(item.seen for item in items[notice.pk]), notice.marks].append(notice)
        with turn():
            for (news, checked), alike in outcomes.items():
                _unchanged(alike).filter(unread=True).update(unread=news, checked=checked)


def _unchanged(notices: Iterable[Notice]) -> QuerySet[Notice]:
    """One that has grown since it was loaded stays unread."""
    return Notice.objects.filter(Q(*(Q(pk=it.pk, last_at=it.last_at) for it in notices), _connector=Q.OR))


def recount() -> None:
    """Counting afresh also follows seats and campaigns that have gone."""
    unread = readable().filter(unread=True)
    theirs = unread.filter(member__user=OuterRef("pk")).values("member__user").annotate(count=Count("pk"))
    count = Coalesce(Subquery(theirs.values("count")), 0)
    users = User.objects.filter(Q(unread_notices__gt=0) | Q(pk__in=unread.values("member__user")))
    for ids in batches(ids_of(users.exclude(unread_notices=count))):
        User.objects.filter(pk__in=ids).update(unread_notices=count)


def prune() -> None:
    old = timezone.now() - KEPT
    for rows in (Notice.objects.filter(last_at__lt=old), Delivery.objects.filter(since__lt=old)):
        for ids in batches(ids_of(rows)):
            with turn():
                rows.filter(pk__in=ids).delete()
