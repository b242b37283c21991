"""What notices say. It is worked out from the campaign as it now stands, for the seat as it now is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import dateformat
from django.utils.module_loading import import_string

from accounts.models import User
from campaign.access import Seat
from campaign.awaited.waits import Wait, waiting_for
from campaign.deadlines.due import deadline_of
from campaign.log.lines import Line, visible
from campaign.log.withdrawal import revised_number
from campaign.models import Event, Following, Membership, Notice, Role

STORY = ("speech", "narration")
LONGEST_POST = 400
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
        if (line["kind"] in kinds or member.user_id in line["data"].get("mentioned", ()))
        and not line["data"].get("deleted")
    ]


def items_of(notices: Sequence[Notice], shared: bool = False) -> dict[int, list[Item]]:
    """By each notice's id, with what waits first. With `shared`, only what a spectator may know."""
    events = _events(notices, shared)
    return {
        notice.pk: [
            *sorted(_waits(notice, events[notice.member.campaign_id], shared), key=lambda item: item.rank),
            *_posts(notice, events[notice.member.campaign_id], shared),
        ]
        for notice in notices
    }


def _events(notices: Iterable[Notice], shared: bool) -> dict[int, dict[int, Event]]:
    """An edit that added a mention is given its post's lines."""
    numbers, revised = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
    for notice in notices:
        numbers[notice.member.campaign_id].update(notice.posts, notice.waits.values() if shared else ())
    found = _load(numbers)
    edits = [it for events in found.values() for it in events.values() if revised_number(it) != it.number]
    for edit in edits:
        revised[edit.campaign_id].add(revised_number(edit))
    posts = _load(revised)
    for edit in edits:
        edit.lines = posts[edit.campaign_id][revised_number(edit)].lines
    return found


def _load(numbers: dict[int, set[int]]) -> dict[int, dict[int, Event]]:
    found = defaultdict[int, dict[int, Event]](dict)
    if wanted := [Q(campaign=pk, number__in=each) for pk, each in numbers.items() if each]:
        for event in (
            Event.objects.filter(Q(*wanted, _connector=Q.OR)).select_related("actor").defer("images")
        ):
            found[event.campaign_id][event.number] = event
    return found


def _waits(notice: Notice, events: dict[int, Event], shared: bool) -> Iterator[Item]:
    member = notice.member
    table = reverse("table", args=[member.campaign_id])
    # Where someone lives is not for a shared channel.
    zone = "UTC" if shared else member.user.time_zone or "UTC"
    for wait in waiting_for(member):
        if notice.waits.get(wait.identity) != wait.number:
            continue
        if shared and not _is_public(wait, events.get(wait.number)):
            continue
        text, url, waits = _worded(member, wait, zone), wait.url or table, not wait.news
        if shared and not (wait.user_id and (wait.news or wait.what in _IN_PLAIN_SIGHT)):
            text, url, waits = "It is your turn.", table, True
        yield Item(text, url, waits, has_seen(member, wait), wait.aside)


def has_seen(member: Membership, wait: Wait) -> bool:
    return wait.number <= (member.read_through if wait.news == "read" else member.seen_through)


def _worded(member: Membership, wait: Wait, zone: str) -> str:
    deadline = deadline_of(member.campaign, wait)
    if deadline is None:
        return one_line(str(wait))
    at = dateformat.format(deadline[0].astimezone(ZoneInfo(zone)), "D j M, H:i")
    return one_line(f"{str(wait).rstrip('.')}. If not by {at} ({zone.replace('_', ' ')}), {deadline[1]}.")


def _is_public(wait: Wait, event: Event | None) -> bool:
    """That someone is awaited would itself give away a private roll, a whisper or a side scene."""
    public = visible(event.lines, _SPECTATOR) if event and not wait.secret else []
    if not (event and public):
        return False
    if wait.what == "mention":
        return any(wait.user_id in line["data"].get("mentioned", ()) for line in public)
    if wait.what in _IN_PLAIN_SIGHT:
        return True
    hidden = [line for line in event.lines if line not in public]
    return not (hidden if wait.news and wait.user_id else any(line["to"]["users"] for line in hidden))


def _posts(notice: Notice, events: dict[int, Event], shared: bool) -> Iterator[Item]:
    member = notice.member
    story = reverse("story", args=[member.campaign_id])
    for event in (events[number] for number in notice.posts if number in events):
        lines = posts_for(member, event)
        for line in visible(lines, _SPECTATOR) if shared else lines:
            url = f"{story}?at={event.number}"
            yield Item(_quoted(event, line), url, False, event.number <= member.read_through)


def _quoted(event: Event, line: Line) -> str:
    text = one_line(import_string(settings.POST_AS_TEXT)(line))
    text = text if len(text) <= LONGEST_POST else text[: LONGEST_POST - 1].rstrip() + "…"
    named = line["data"].get("speaker") or line["data"].get("doer") or line["kind"] == "narration"
    who = one_line(event.who)
    return text if named else f"From {who}. {text}" if line["kind"] == "whisper" else f"{who}: {text}"


def one_line(text: str) -> str:
    """So that nobody's words can pass for a line of the site's own."""
    return " ".join(text.split())
