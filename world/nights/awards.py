"""What has been awarded for a game night, so that nobody awards it twice unawares."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaign.access import Seat, events
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.log import entries as log
from characters.models import PointGrant, XpEntry
from rules.names import listed
from world.models import Night, NightAward
from world.nights.access import played

Award = XpEntry | PointGrant

# How long after its end a night is still the one that hours of play are taken to be for.
RECENT = timedelta(days=3)
EVENING_HOURS = 12
_MOST_SHOWN = 3


def latest(seat: Seat, for_hours: bool) -> Night | None:
    """The night that an award is taken to be for, if it names none."""
    night = played(seat).first()
    since = timezone.now() - (RECENT if for_hours else timedelta(hours=EVENING_HOURS))
    return night if night and (night.ended_at is None or night.ended_at > since) else None


def awarded(seat: Seat, night: Night) -> list[str]:
    """The awards made for it, and those between its end and the next night that were for no other."""
    claimed = dict(NightAward.objects.filter(campaign=seat.campaign).values_list("event_number", "night"))
    own = [number for number, night_id in claimed.items() if night_id == night.pk]
    entries = log.entries(seat, events(seat).filter(number__in=own))
    if night.last_event is not None:
        stretch = log.LogFilter(night.last_event + 1, _next_start(seat, night), "growth")
        entries += [each for each in log.page(seat, log_filter=stretch).entries if each.number not in claimed]
    standing = sorted((each for each in entries if not each.undone), key=lambda entry: entry.number)
    return [line["text"] for entry in standing for line in entry.lines if line["kind"] == "xp"]


def claim(act: ActionContext, night: Night) -> None:
    """Count this action as an award for the night, however long after it."""
    night.awards.create(campaign=act.campaign, event_number=act.event.number)


def earlier(seat: Seat, night: Night | None) -> list[Award]:
    """The gains of that night, or without one, of this evening. An undone award has left no row."""
    wanted = _of_night(seat, night) if night else _of_evening(seat)
    with untracked_reads():
        found: list[Award] = [
            *XpEntry.objects.filter(wanted, campaign=seat.campaign).select_related("character"),
            *PointGrant.objects.filter(wanted, campaign=seat.campaign).select_related("character"),
        ]
    return gains(found)


def gains(awards: Iterable[Award]) -> list[Award]:
    return [each for each in awards if max(_amounts(each)) > 0]


def seconded(before: Sequence[Award], new: Sequence[Award], only_the_same: bool) -> list[Award]:
    """Those of `before` that the GM should hear of before giving `new`."""

    def key(award: Award) -> object:
        same = (award.character_id, _amounts(award), award.reason.casefold())
        return same if only_the_same else award.character_id

    coming = set(map(key, new))
    return [each for each in before if key(each) in coming]


def in_words(awards: Sequence[Award], night: Night | None) -> list[str]:
    """A sentence for each set of people who had the same."""
    when = f"for “{night}”" if night else f"in the last {EVENING_HOURS} hours"
    had: dict[int, list[Award]] = defaultdict(list)
    for each in awards:
        had[each.character_id].append(each)
    alike: dict[str, list[str]] = defaultdict(list)
    for own in had.values():
        shown = [f"{each} ({each.reason})" for each in own[-_MOST_SHOWN:]]
        more = len(own) - len(shown)
        alike[", ".join(shown) + f", and {more:,} more before" * bool(more)].append(own[0].character.name)
    return [f"Already awarded to {listed(names)} {when}: {what}." for what, names in alike.items()]


def _amounts(award: Award) -> tuple[int, ...]:
    return (award.amount,) if isinstance(award, XpEntry) else (award.skill_points, award.attribute_points)


def _next_start(seat: Seat, night: Night) -> int | None:
    following = played(seat).filter(first_event__gt=night.first_event).last()
    return following.first_event if following else None


def _of_night(seat: Seat, night: Night) -> Q:
    claims = NightAward.objects.filter(campaign=seat.campaign).values_list("event_number", flat=True)
    stretch = Q(event_number__gte=night.first_event) & ~Q(event_number__in=list(claims))
    if end := _next_start(seat, night):
        stretch &= Q(event_number__lt=end)
    return stretch | Q(event_number__in=list(claims.filter(night=night)))


def _of_evening(seat: Seat) -> Q:
    since = timezone.now() - timedelta(hours=EVENING_HOURS)
    newest_first = events(seat).order_by("-number").values_list("number", flat=True)
    return Q(event_number__gt=newest_first.filter(at__lte=since).first() or 0)
