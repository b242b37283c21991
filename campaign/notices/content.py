"""What notices say. It is worked out from the campaign as it now stands, for the seat as it now is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import dateformat

from accounts.models import User
from campaign.access import Seat
from campaign.awaited.waits import Wait, waiting_for
from campaign.deadlines.due import deadline_of
from campaign.log.lines import Line, visible
from campaign.log.withdrawal import revised_number
from campaign.models import Event, Following, Membership, Notice, Role
from campaign.notices.wording import asks_in_a_whisper, one_line, placed, quoted, scene_of

STORY = ("speech", "narration")
_QUESTION = "prompt"
# How many Events before a question its post is looked for.
LOOK_BACK = 10
_SPECTATOR = Seat(User(), Membership(role=Role.SPECTATOR))
# Unless it is `secret`, a spectator sees such a wait, whatever else its Event said in private.
_IN_PLAIN_SIGHT = ("save", "reroll", "test", "opposed", "declaration", "round", "apply", "finish")


@dataclass(frozen=True)
class Item:
    text: str
    url: str
    # Whether it is to be answered, and whether they have had it before their eyes.
    waits: bool
    seen: bool
    # Play goes on without it.
    aside: bool = False

    @property
    def rank(self) -> tuple[bool, bool]:
        return not self.waits, self.aside


def readable() -> QuerySet[Notice]:
    rows = Notice.objects.filter(member__campaign__deleted_at=None, member__user__is_active=True)
    return rows.select_related("member__user", "member__campaign")


def posts_for(member: Membership, event: Event) -> list[Line]:
    """The Event's posts of which this member wants to hear."""
    if event.actor_id == member.user_id or not event.standing:
        return []
    kinds = ("whisper", *(STORY if member.following == Following.POSTS else ()))
    return [
        line
        for line in visible(event.lines, Seat(member.user, member))
        if (
            line["kind"] in kinds
            or "hearer" in line["data"]
            or member.user_id in line["data"].get("mentioned", ())
        )
        and not line["data"].get("deleted")
    ]


def items_of(notices: Sequence[Notice], shared: bool = False) -> dict[int, list[Item]]:
    """By each notice's id, with what waits first. With `shared`, only what a spectator may know."""
    events = _events(notices)
    return {
        notice.pk: [
            *sorted(_waits(notice, events[notice.member.campaign_id], shared), key=lambda item: item.rank),
            *_posts(notice, events[notice.member.campaign_id], shared),
        ]
        for notice in notices
    }


def _events(notices: Iterable[Notice]) -> dict[int, dict[int, Event]]:
    """An edit that added a mention is given its post's lines."""
    numbers, revised = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
    for notice in notices:
        before = (range(wait.number - LOOK_BACK, wait.number) for wait in _questions(notice))
        numbers[notice.member.campaign_id].update(notice.posts, notice.waits.values(), *before)
    found = _load(numbers)
    edits = [it for events in found.values() for it in events.values() if revised_number(it) != it.number]
    for edit in edits:
        revised[edit.campaign_id].add(revised_number(edit))
    posts = _load(revised)
    for edit in edits:
        post = posts[edit.campaign_id][revised_number(edit)]
        edit.lines = [{**line, "data": {**line["data"], "revises": post.number}} for line in post.lines]
    return found


def _load(numbers: dict[int, set[int]]) -> dict[int, dict[int, Event]]:
    found = defaultdict[int, dict[int, Event]](dict)
    if wanted := [Q(campaign=pk, number__in=each) for pk, each in numbers.items() if each]:
        for event in (
            Event.objects.filter(Q(*wanted, _connector=Q.OR)).select_related("actor").defer("images")
        ):
            found[event.campaign_id][event.number] = event
    return found


def _still_waiting(notice: Notice) -> list[Wait]:
    return [wait for wait in waiting_for(notice.member) if notice.waits.get(wait.identity) == wait.number]


def _questions(notice: Notice) -> list[Wait]:
    return [wait for wait in _still_waiting(notice) if wait.what == _QUESTION]


def _asked_about(wait: Wait, member: Membership, events: dict[int, Event]) -> list[tuple[Event, Line]]:
    """The post that came with a question, or else the asker's last in the same place, if it is unread."""
    asking = events.get(wait.number)
    if wait.what != _QUESTION or asking is None:
        return []
    scene, seat = asking.lines[-1]["data"].get("scene"), Seat(member.user, member)
    kinds = ("whisper",) if asks_in_a_whisper(asking) else STORY
    earlier = range(wait.number - 1, max(wait.number - LOOK_BACK - 1, member.read_through), -1)
    for event in (asking, *(events[number] for number in earlier if number in events)):
        if event.standing and event.actor_id == asking.actor_id and revised_number(event) == event.number:
            posts = [
                line
                for line in visible(event.lines, seat)
                if "post" in line["data"] and not line["data"].get("deleted")
            ]
            if event is not asking:
                posts = [
                    line for line in posts if line["kind"] in kinds and line["data"].get("scene") == scene
                ]
            if posts:
                return [(event, line) for line in posts]
    return []


def _waits(notice: Notice, events: dict[int, Event], shared: bool) -> Iterator[Item]:
    member = notice.member
    table = reverse("table", args=[member.campaign_id])
    # Where someone lives is not for a shared channel.
    zone = "UTC" if shared else member.user.time_zone or "UTC"
    for wait in _still_waiting(notice):
        event = events.get(wait.number)
        # A mention is told by its post.
        if wait.what == "mention" or (shared and not _is_public(wait, event)):
            continue
        text, url, waits = _worded(member, wait, zone), wait.url or table, not wait.news
        about = [] if shared else _asked_about(wait, member, events)
        rows = [quoted(post, line, member) for post, line in about]
        text = placed("\n".join([*rows, text]), scene_of(event.lines, member) if event else "")
        unread = any(post.number in notice.posts and post.number > member.read_through for post, _ in about)
        if shared and not (wait.user_id and (wait.news or wait.what in _IN_PLAIN_SIGHT)):
            text, url, waits = "It is your turn.", table, True
        yield Item(text, url, waits, wait.is_seen_by(member) and not unread, wait.aside)


def _worded(member: Membership, wait: Wait, zone: str) -> str:
    text, deadline = f"{wait}{wait.detail}", deadline_of(member.campaign, wait)
    if deadline is None:
        return one_line(text)
    at = dateformat.format(deadline[0].astimezone(ZoneInfo(zone)), "D j M, H:i")
    return one_line(f"{text.rstrip('.')}. If not by {at} ({zone.replace('_', ' ')}), {deadline[1]}.")


def _is_public(wait: Wait, event: Event | None) -> bool:
    """That someone is awaited would itself give away a private roll, a whisper or a side scene."""
    public = visible(event.lines, _SPECTATOR) if event and not wait.secret else []
    if not (event and public):
        return False
    if wait.what in _IN_PLAIN_SIGHT:
        return True
    hidden = [line for line in event.lines if line not in public]
    return not (hidden if wait.news and wait.user_id else any(line["to"]["users"] for line in hidden))


def _posts(notice: Notice, events: dict[int, Event], shared: bool) -> Iterator[Item]:
    member = notice.member
    story = reverse("story", args=[member.campaign_id])
    # Someone who is away is sent no question, and a shared channel is sent it with no post.
    questions = () if shared or member.away else _questions(notice)
    told = {event.number for wait in questions for event, _ in _asked_about(wait, member, events)}
    for event in (events[number] for number in notice.posts if number in events and number not in told):
        lines = posts_for(member, event)
        for line in visible(lines, _SPECTATOR) if shared else lines:
            url = f"{story}?at={revised_number(event)}"
            yield Item(_quoted(event, line, member), url, False, event.number <= member.read_through)


def _quoted(event: Event, line: Line, member: Membership) -> str:
    return placed(quoted(event, line, member), scene_of([line], member))
