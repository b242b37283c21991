"""A delivery's notices as one message."""

from collections import defaultdict

from django.urls import reverse

from campaign.awaited.turns import waiting_in_all
from campaign.models import Campaign, Delivery, Following
from campaign.notices.channels import QUOTED, Message
from campaign.notices.content import Item, items_of, readable
from campaign.notices.wording import one_line

# For each campaign.
MOST_LINES = 20


def message_of(delivery: Delivery, shared: bool) -> Message | None:
    """None if nothing in it is still news."""
    user = delivery.user
    waiting = 0 if shared else waiting_in_all(user)
    if delivery.is_test:
        lines = ["Notices from Delvekeep reach you here."]
        return Message(user, None, "A test", lines, reverse("notice_choices"), waiting, delivery.key)
    news = _news(delivery, shared)
    if not news:
        return None
    every = [item for items in news.values() for item in items]
    url = every[0].url
    what = "Your turn" if any(item.waits for item in every) else "News"
    if len(news) > 1:
        lines = [f"{one_line(each.name)} · {line}" for each, items in news.items() for line in _lines(items)]
        return Message(user, None, f"{what}, from {len(news)} campaigns", lines, url, waiting, delivery.key)
    [campaign] = news
    title = f"{what} in {one_line(campaign.name)}"
    return Message(user, campaign.pk, title, _lines(every), url, waiting, delivery.key)


def _news(delivery: Delivery, shared: bool) -> dict[Campaign, list[Item]]:
    """What is to be answered comes first, among the campaigns and in each."""
    rows = readable().filter(pk__in=delivery.notices, unread=True).order_by("pk")
    notices = list(rows.exclude(member__following=Following.MUTED))
    items, news = items_of(notices, shared), defaultdict(list)
    pairs = [(notice.member, item) for notice in notices for item in items[notice.pk] if not item.seen]
    for member, item in sorted(pairs, key=lambda pair: pair[1].rank):
        # The flag outlasts an absence until `collating` has moved its turns to a new notice.
        if not (item.waits and member.away):
            news[member.campaign].append(item)
    return news


def _lines(items: list[Item]) -> list[str]:
    """A post's further rows are marked, so that none can pass for a line of the site's own."""
    lines = list(dict.fromkeys(item.text.replace("\n", f"\n{QUOTED}") for item in items))
    return (
        lines if len(lines) <= MOST_LINES else [*lines[:MOST_LINES], f"And {len(lines) - MOST_LINES} more."]
    )
